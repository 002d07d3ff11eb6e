"""Places that were awarded, and tables that were drawn, keep the rules from which they followed."""

from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import Count

LEAGUES = ("round-robin", "groups-knockout")


def keep_earlier_rules(apps: StateApps, schema_editor: object) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tables = apps.get_model("tournaments", "Table").objects
    for tournament in tournaments.exclude(status__in=["draft", "open"]):
        ended = tournament.status in ("finished", "cancelled")
        # Only a position in a bracket has a dot in its slot.
        knockout = tables.filter(round__tournament=tournament, slot__contains=".")
        earlier = knockout.filter(round__number__lt=tournament.rounds.count(), places__absent=True)
        # A table puts at least one out, so an absentee can have gone on only from a table with two.
        absentee_went_on = earlier.annotate(absentees=Count("places")).filter(absentees__gt=1)
        if tournament.format in LEAGUES and (ended or knockout.exists()):
            tournament.format_options["simple_league"] = True
        if ended or absentee_went_on.exists():
            tournament.format_options["lenient_absence"] = True
        tournament.save(update_fields=["format_options"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [migrations.RunPython(keep_earlier_rules)]
