from django.db import migrations, models
from django.db.migrations.state import StateApps


def ask_for_a_rebuild(apps: StateApps, schema_editor: object) -> None:
    apps.get_model("ratings", "Ladder").objects.update(revision=models.F("revision") + 1)


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0002_weights_reasons_and_voiding"),
    ]

    operations = [
        migrations.AlterField(
            model_name="rating",
            name="sigma",
            field=models.FloatField(default=120),
        ),
        migrations.RunPython(ask_for_a_rebuild, migrations.RunPython.noop),
    ]
