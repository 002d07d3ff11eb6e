"""A player's own unfinished matches: those that wait for them, and the rest."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import BooleanField, Case, Count, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from accounts import badge
from common.queries import prepared
from games.matches.models import Match, Pace, Seat
from games.matches.output.chat import unread_chat
from games.matches.output.turns import CALLED, held_seats, runs_out_at, seats_held_by
from games.web.lobby.tables import Table, tables_by_id

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
URGENT_UNDER = 6 * HOUR
#: After this, an untimed match against bots leaves the top of the lobby for a fold.
SET_ASIDE_AFTER = DAY

_TURN = CALLED & ~Q(match__pace=Pace.LIVE)


class OwnMatch(NamedTuple):
    table: Table
    user_id: int
    is_awaited: bool
    #: Rounded, so that it seldom changes. None if no slow clock is running.
    time_left: timedelta | None
    has_unread_chat: bool
    #: It is solo, and was begun long ago.
    is_set_aside: bool

    @property
    def is_urgent(self) -> bool:
        return self.is_awaited and self.time_left is not None and self.time_left < URGENT_UNDER


def own_matches(user_ids: Collection[int]) -> dict[int, tuple[OwnMatch, ...]]:
    """The most urgent first, and the untimed last."""
    if not user_ids:
        return {}
    rows = _of_one(*user_ids) if len(user_ids) == 1 else list(_described(seats_held_by(user_ids)))
    tables, now = tables_by_id(row[:3] for row in rows), timezone.now()
    own: dict[int, tuple[OwnMatch, ...]] = defaultdict(tuple)
    for match_id, status, _, user_id, is_awaited, deadline, has_unread_chat, challenge in rows:
        is_open = status == Match.Status.OPEN
        # A challenge's table is listed with the challenges.
        if (table := tables.get(match_id)) and not (is_open and challenge and not is_awaited):
            left = _rounded(deadline - now) if deadline and not is_open else None
            is_set_aside = table.match.is_solo and now - table.match.created_at > SET_ASIDE_AFTER
            own[user_id] += (OwnMatch(table, user_id, is_awaited, left, has_unread_chat, is_set_aside),)
    return own


@badge.counter
def count_turns(user_ids: Collection[int]) -> dict[int, int]:
    """Live matches are left out: their turns come and go in seconds, under the player's eyes."""
    seats = seats_held_by(user_ids).filter(_TURN)
    return dict(seats.values_list("user").annotate(Count("pk")))


def _rounded(left: timedelta) -> timedelta:
    if left >= 2 * DAY:
        return (left + HOUR) // DAY * DAY  # a turn of three days that has just begun has three left
    unit = HOUR if left >= HOUR else MINUTE
    return max(left // unit, 1) * unit


def _described(seats: QuerySet[Seat]) -> QuerySet[Any, Any]:
    slow = Match.objects.filter(pk=OuterRef("match"), pace=Pace.SLOW)
    seats = seats.annotate(
        is_awaited=Case(When(_TURN, then=True), default=False, output_field=BooleanField()),
        deadline=Subquery(slow.values(at=runs_out_at())),
        unread=unread_chat(),
    )
    return seats.order_by(F("deadline").asc(nulls_last=True), "-match__created_at").values_list(
        "match",
        "match__status",
        "match__revision",
        "user",
        "is_awaited",
        "deadline",
        "unread",
        "match__invitation",
    )


@prepared
def _of_one(user_id: int) -> QuerySet[Any, Any]:
    return _described(held_seats(user=user_id))
