"""Starts online tournaments and brings their players to the table, with no worker."""

from games.matches.models import Match
from games.matches.play.timeouts import sweep
from games.matches.setup import seating
from tests.tables import let_time_pass
from tests.tournaments import building
from tournaments.engine.advance import advance
from tournaments.models import Place

GRACE = 180


def begin(entrants, system="knockout", **fields):
    tournament = building.make_tournament(system, entrants, online=True, grace_seconds=GRACE, **fields)
    advance(tournament.pk)
    return tournament


def match_of(user):
    return Match.objects.filter(seats__user=user).latest("created_at")


def come(*users):
    for user in users:
        seating.get_ready(match_id=match_of(user).pk, user_id=user.pk, cut=user.username)
    return match_of(users[0])


def wait(seconds, **how):
    let_time_pass(seconds, **how)
    sweep()


def outcome(tournament, *users):
    """Each one's place in round 1, with "absent" for whoever did not come."""
    advance(tournament.pk)
    places = [Place.objects.get(round__number=1, entrant__members__user=user) for user in users]
    return ["absent" if each.absent else each.place for each in places]
