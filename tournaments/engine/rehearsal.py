"""Runs a tournament with random results through the real code, and keeps nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common.types import Json
from tournaments.engine import results
from tournaments.engine.export import export_of
from tournaments.engine.rounds import draw_next
from tournaments.engine.stages import undecided
from tournaments.engine.start import start
from tournaments.models import Entrant, Tournament


def rehearse(tournament: Tournament, *, entrants: int, rng: Random) -> Json:
    """The export of an unsaved tournament, once that many entrants have played it in person."""
    with _temporary_database():
        organiser = User.objects.create(username="organiser")
        tournament.name, tournament.starts_at = _("Rehearsal"), timezone.now()
        tournament.organiser, tournament.online = organiser, False
        tournament.save()
        Entrant.objects.bulk_create(
            Entrant(tournament=tournament, name=_("Entrant %(number)s") % {"number": number})
            for number in range(1, entrants + 1)
        )
        start(tournament_id=tournament.pk, by=organiser, rng=rng)
        while draw_next(tournament_id=tournament.pk, by=organiser):
            for table in undecided(tournament):
                outcome = random_outcome(table.places.count(), tournament.options["target"], rng)
                results.enter(table_id=table.pk, by=organiser, outcome=outcome)
        tournament.refresh_from_db()
        return export_of(tournament)


def random_outcome(sides: int, target: int, rng: Random) -> results.Outcome:
    """The winner reaches the target, and nobody scores more than someone placed higher."""
    target = min(target, results.MAX_POINTS)
    scores = [target, *sorted((rng.randrange(target) for _side in range(sides - 1)), reverse=True)]
    places = rng.sample(range(1, sides + 1), sides)
    return results.Outcome(places, [scores[place - 1] for place in places])


@contextmanager
def _temporary_database() -> Iterator[None]:
    """Point this thread's queries at an empty SQLite in memory, whatever the site's database is."""
    in_memory = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
    temporary = ConnectionHandler({DEFAULT_DB_ALIAS: in_memory})[DEFAULT_DB_ALIAS]
    own, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], temporary
    try:
        # Straight from the models, which is far quicker than running the migrations.
        with temporary.schema_editor() as editor:
            for model in apps.get_models():
                editor.create_model(model)
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = own
        temporary.connection.close()  # Django itself never closes a database in memory.
