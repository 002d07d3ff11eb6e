from django.apps.registry import Apps
from django.db import migrations


def restart(apps: Apps, schema_editor: object) -> None:
    """So that no review has remarks of two formats."""
    apps.get_model("replay", "Review").objects.filter(result__isnull=True).update(done=0, remarks=[])


class Migration(migrations.Migration):
    dependencies = [("replay", "0002_digests")]

    operations = [migrations.RunPython(restart, migrations.RunPython.noop)]
