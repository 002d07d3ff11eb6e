from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.models import F, OuterRef, Subquery


def file_past_seats(apps: Apps, _: object) -> None:
    seats = apps.get_model("matches", "Seat").objects
    match = apps.get_model("matches", "Match").objects.filter(pk=OuterRef("match"))
    past = seats.filter(match__started_at__isnull=False, match__finished_at__isnull=False)
    past.update(side=F("number"), ended_at=Subquery(match.values("finished_at")))
    past.filter(match__options__teams=True).update(side=F("number") % 2)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_rematches"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="ended_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="side",
            field=models.PositiveSmallIntegerField(editable=False, null=True),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["user", "ended_at", "id"], name="seat_history"),
        ),
        migrations.RunPython(file_past_seats, migrations.RunPython.noop),
    ]
