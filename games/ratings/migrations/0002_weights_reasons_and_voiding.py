import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.db.migrations.state import StateApps


def ask_for_a_rebuild(apps: StateApps, schema_editor: object) -> None:
    """Earlier results lack the new columns, which the worker's next rebuild fills in."""
    ladder, result = apps.get_model("ratings", "Ladder"), apps.get_model("ratings", "Result")
    names = result.objects.values_list("ladder", flat=True).distinct()
    ladder.objects.bulk_create(ladder(name=name, revision=1) for name in names)


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Ladder",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("rebuilt_revision", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="result",
            name="weight_from_0_to_1",
        ),
        migrations.RemoveField(
            model_name="result",
            name="weight",
        ),
        migrations.AddField(
            model_name="rating",
            name="against_people",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="provisional",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="reasons",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="weight",
            field=models.FloatField(default=1),
        ),
        migrations.AddField(
            model_name="result",
            name="void",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="result",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("against_people__gte", 5), ("matches__gte", 10)),
                fields=["ladder", "-mu", "id"],
                name="leaderboard",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["ladder", "id"], name="results_in_order"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["ladder", "created_at"], name="recent_results"),
        ),
        migrations.RunPython(ask_for_a_rebuild, migrations.RunPython.noop),
    ]
