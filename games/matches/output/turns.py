"""A player's unfinished matches, and those that wait for them.

Each query starts from the player's own seats, and tests nothing that an index of all matches could answer.
So other people's matches cost it nothing.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Case, DateTimeField, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from common.queries import among
from games.matches.models import Heartbeats, Match, Pace, Seat

#: Of a seat in an unfinished match, as `Match.awaited` has it.
AWAITED = Q(match__turn=F("number"), bot="", left="") | (
    Q(ready=False) & ~Q(match__status=Match.Status.OPEN, match__pace=Pace.LIVE)
)
_OTHER_PEOPLE = Seat.objects.filter(match=OuterRef("match"), bot="").exclude(pk=OuterRef("pk"))
#: The same, but for the seat of a match that `is_solo`, where nobody is kept waiting.
CALLED = AWAITED & (~Q(match__pace=Pace.NONE) | Q(match__status=Match.Status.OPEN) | Exists(_OTHER_PEOPLE))


def unfinished(user_id: int) -> QuerySet[Match]:
    """All but those that they resigned from, the most urgent first. Each has its `runs_out_at`."""
    return _by_urgency(held_seats(user=user_id))


def waiting_for(user_id: int) -> QuerySet[Match]:
    """Those of `unfinished` in which they must move, or must still say `ready`."""
    return _by_urgency(held_seats(user=user_id).filter(AWAITED))


def calling(user_id: int) -> QuerySet[Match]:
    """Those of `waiting_for` in which a person or a clock is waiting too."""
    return _by_urgency(held_seats(user=user_id).filter(CALLED))


def runs_out_at() -> Case:
    """`Match.deadline` in a query, with the downtime that the match is still owed. Null if it is untimed."""
    owed = Coalesce(Subquery(Heartbeats.objects.values("downtime")), timedelta()) - F("credited")
    return Case(
        When(pace=Pace.LIVE, then="due_at"),
        When(pace=Pace.SLOW, then=Coalesce("turn_ends_at", "due_at") + owed),
        output_field=DateTimeField(),
    )


def held_seats(**whose: object) -> QuerySet[Seat]:
    """In unfinished matches. Someone who timed out can take the seat back, but not someone who resigned."""
    seats = Seat.objects.filter(ended_at=None, match__finished_at=None, **whose)
    return seats.exclude(left=Seat.Left.RESIGNED).order_by()


def seats_held_by(user_ids: Collection[int]) -> QuerySet[Seat]:
    """Their seats are found first. Left to guess how many a crowd holds, PostgreSQL reads every match."""
    if len(user_ids) <= 1:
        return held_seats(user__in=user_ids)
    keys = list(
        Seat.objects.filter(user__in=among(user_ids), ended_at=None).order_by().values_list("pk", flat=True)
    )
    return held_seats(pk__in=among(keys)) if keys else Seat.objects.none()


def _by_urgency(seats: QuerySet[Seat]) -> QuerySet[Match]:
    matches = Match.objects.filter(pk__in=seats.values("match")).annotate(runs_out_at=runs_out_at())
    return matches.order_by(F("runs_out_at").asc(nulls_last=True), "due_at", "pk")
