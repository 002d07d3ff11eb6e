"""A player's unfinished matches, and those that wait for them.

Each query starts from the player's own seats, and tests nothing that an index of all matches could answer.
So other people's matches cost it nothing.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Case, Count, DateTimeField, F, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from games.matches.models import Heartbeats, Match, Pace, Seat

#: Of a seat in an unfinished match, as `Match.awaited` has it.
AWAITED = Q(match__turn=F("number"), bot="", left="") | (
    Q(ready=False) & ~Q(match__status=Match.Status.OPEN, match__pace=Pace.LIVE)
)


def unfinished(user_id: int) -> QuerySet[Match]:
    """All but those that they resigned from, the most urgent first. Each has its `runs_out_at`."""
    return _by_urgency(_held([user_id]))


def waiting_for(user_id: int) -> QuerySet[Match]:
    """Those of `unfinished` in which they must move, or must still say `ready`."""
    return _by_urgency(_held([user_id]).filter(AWAITED))


def count_waiting(user_ids: Collection[int]) -> dict[int, int]:
    """How many matches wait for each of these users, in one query."""
    counts = _held(user_ids).filter(AWAITED).values_list("user").annotate(Count("pk"))
    return dict.fromkeys(user_ids, 0) | dict(counts)


def runs_out_at() -> Case:
    """`Match.deadline` in a query, with the downtime that the match is still owed. Null if it is untimed."""
    owed = Coalesce(Subquery(Heartbeats.objects.values("downtime")), timedelta()) - F("credited")
    return Case(
        When(pace=Pace.LIVE, then="due_at"),
        When(pace=Pace.SLOW, then=Coalesce("turn_ends_at", "due_at") + owed),
        output_field=DateTimeField(),
    )


def _held(user_ids: Collection[int]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user__in=user_ids, ended_at=None, match__finished_at=None)
    return seats.exclude(left=Seat.Left.RESIGNED).order_by()


def _by_urgency(seats: QuerySet[Seat]) -> QuerySet[Match]:
    matches = Match.objects.filter(pk__in=seats.values("match")).annotate(runs_out_at=runs_out_at())
    return matches.order_by(F("runs_out_at").asc(nulls_last=True), "due_at", "pk")
