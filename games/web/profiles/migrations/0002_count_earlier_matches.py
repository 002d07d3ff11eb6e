from django.apps.registry import Apps
from django.db import migrations


def queue_finished_matches(apps: Apps, schema_editor: object) -> None:
    uncounted = apps.get_model("profiles", "Uncounted")
    finished = apps.get_model("matches", "Match").objects.filter(status="finished")
    entries = (uncounted(match_id=pk) for pk in finished.values_list("pk", flat=True))
    uncounted.objects.bulk_create(entries, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("profiles", "0001_initial")]
    operations = [migrations.RunPython(queue_finished_matches, migrations.RunPython.noop)]
