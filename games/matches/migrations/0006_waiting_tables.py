from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone


def keep_full_tables_waiting(apps: Apps, schema_editor: object) -> None:
    """The cuts that were given stand, and an arranged table gets its longer wait."""
    starting = apps.get_model("matches.Match").objects.filter(status="starting")
    seats = apps.get_model("matches.Seat").objects.filter(match__in=starting, ready=True, bot="")
    seats.update(ready_at=timezone.now())
    starting.exclude(host=None).update(due_at=models.F("due_at") + timedelta(minutes=29))


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0005_fixtures"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="called_off",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="came_by",
            field=models.CharField(
                blank=True,
                choices=[("lobby", "Lobby"), ("link", "Link")],
                db_default="",
                editable=False,
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="ready_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.RunPython(keep_full_tables_waiting, migrations.RunPython.noop),
    ]
