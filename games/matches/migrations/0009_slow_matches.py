import datetime

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_turns(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    playing = (
        apps.get_model("matches", "Match")
        .objects.using(schema_editor.connection.alias)
        .filter(status="playing")
    )
    for match_id, turn in list(playing.values_list("pk", "state__turn")):
        if turn in range(100):  # a damaged position must not stop the upgrade
            playing.filter(pk=match_id).update(turn=turn)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0008_overtime"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="match",
            name="match_due",
        ),
        migrations.AddField(
            model_name="heartbeats",
            name="downtime",
            field=models.DurationField(db_default=datetime.timedelta(0), default=datetime.timedelta),
        ),
        migrations.AddField(
            model_name="match",
            name="credited",
            field=models.DurationField(
                db_default=datetime.timedelta(0), default=datetime.timedelta, editable=False
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="pace",
            field=models.CharField(
                choices=[("live", "Live"), ("slow", "By turns"), ("none", "Untimed")],
                db_default="live",
                default="live",
                max_length=4,
                verbose_name="pace",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="turn",
            field=models.PositiveSmallIntegerField(editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["pace", "due_at"], name="match_due"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "pace", "-created_at"], name="match_by_pace"),
        ),
        migrations.RunPython(copy_turns, migrations.RunPython.noop),
    ]
