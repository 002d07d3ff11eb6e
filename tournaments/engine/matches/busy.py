"""Nobody is called to a table while they are at another event's, or in a live ranked match.

Their table waits. Such a match always ends, by its clocks if need be, and whoever is awaited can start no
other meanwhile.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from common.queries import prepared
from games.matches.models import Match, Pace, Seat
from tournaments.models import Entrant, Place, Tournament


def _users_at_tables() -> QuerySet[Any, Any]:
    # A ranked table that people arranged gives way until it is dealt.
    ranked = Q(match__ranked=True) & (Q(match__status=Match.Status.PLAYING) | Q(match__host=None))
    live = Seat.objects.filter(match__pace=Pace.LIVE, match__status__in=Match.UNFINISHED)
    seats = live.filter(Q(match__is_fixture=True) | ranked)
    return seats.exclude(left=Seat.Left.RESIGNED).order_by().values_list("user", flat=True)


def among(user_ids: Collection[int]) -> set[int]:
    return set(_users_at_tables().filter(user__in=user_ids, ended_at=None))


def held_up(tournament: Tournament) -> QuerySet[Any, Any]:
    """For a subquery: its tables that have no match yet, and a player who is busy."""
    places = Place.objects.filter(
        table__match=None,
        table__decided_at=None,
        table__round__tournament=tournament,
        entrant__status=Entrant.Status.ENTERED,
        entrant__members__user__in=_users_at_tables(),
    )
    return places.values("table")


def claiming_user() -> Exists:
    """For a query of members: locks each one's user, or is false if somebody else is seating them just now.

    It never waits, so it may come after a tournament's lock.
    """
    return Exists(User.objects.filter(pk=OuterRef("user")).select_for_update(skip_locked=True, no_key=True))


@prepared
def awaited() -> QuerySet[Any, Any]:
    """Each user whom a tournament's table is waiting for or has seated, with the tournament's name."""
    places = Place.objects.filter(
        Q(table__match=None, round__tournament__status=Tournament.Status.RUNNING)
        | Q(table__match__status=Match.Status.STARTING),
        round__tournament__status__in=[Tournament.Status.RUNNING, Tournament.Status.PAUSED],
        round__tournament__online=True,
        table__isnull=False,
        table__decided_at=None,
        entrant__status=Entrant.Status.ENTERED,
    )
    return places.order_by().values_list("entrant__members__user", "round__tournament__name")
