"""Plays a league whose entrants are named by their seeds."""

from games.matches.setup import seating
from tests import tables
from tests.tournaments.building import fresh
from tournaments.engine import results
from tournaments.engine.league import playing
from tournaments.engine.snapshot import snapshot_of
from tournaments.formats import catalog
from tournaments.models import Table


def entrant(event, seed):
    return event.entrants.get(seed=seed).pk


def table_of(event, one, other, round_number=None):
    """Their first, unless a round is given."""
    found = Table.objects.filter(round__tournament=event, places__entrant__seed=one)
    found = found.filter(places__entrant__seed=other).order_by("round__number")
    return found.get(round__number=round_number) if round_number else found[0]


def beat(event, winner, loser, round_number=None):
    table = table_of(event, winner, loser, round_number)
    places = [1 if place.entrant.seed == winner else 2 for place in table.places.all()]
    results.enter(table_id=table.pk, by=event.organiser, outcome=results.Outcome(places))
    return table


def meet_online(event, one, other, *, deal=True):
    table = table_of(event, one, other)
    playing.offer(table_id=table.pk, entrant_id=entrant(event, one), pace="slow")
    match = playing.accept(table_id=table.pk, entrant_id=entrant(event, other), pace="slow")
    for seat in match.seated if deal else ():
        seating.get_ready(match_id=match.pk, user_id=seat.user_id, cut="")
    return tables.fresh(match)


def points(event):
    whole = snapshot_of(fresh(event))
    seeds = {each.id: each.seed for each in whole.entrants}
    return {seeds[row.entrant]: row.points.value for row in catalog.standings(whole)}
