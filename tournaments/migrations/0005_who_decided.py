"""The log already says who set or corrected an online table's result."""

from django.db import migrations
from django.db.migrations.state import StateApps


def name_who_decided(apps: StateApps, schema_editor: object) -> None:
    entries = apps.get_model("tournaments", "LogEntry").objects.filter(tournament__online=True)
    tables = apps.get_model("tournaments", "Table").objects
    for entry in entries.filter(act__in=["decided", "corrected"]).order_by("id"):
        tables.filter(
            round__tournament=entry.tournament_id,
            round__number=entry.details["round"],
            number=entry.details["table"],
            decided_at__lte=entry.at,  # A table of that number that was drawn again is another.
        ).update(decided_by=entry.actor_id)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_reasons_and_rulings")]

    operations = [migrations.RunPython(name_who_decided)]
