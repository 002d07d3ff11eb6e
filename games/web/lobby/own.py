"""A player's own unfinished matches: those that wait for them, and the rest."""

from collections.abc import Collection

from django.db.models import Count, QuerySet

from accounts import badge
from common.queries import among
from games.matches.models import Pace, Seat
from games.matches.output.turns import AWAITED


@badge.counter
def count_turns(user_ids: Collection[int]) -> dict[int, int]:
    """Live matches are left out: their turns come and go in seconds, under the player's eyes."""
    seats = _held().filter(AWAITED, user__in=among(user_ids)).exclude(match__pace=Pace.LIVE)
    return dict(seats.values_list("user").annotate(Count("pk"))) if user_ids else {}


def _held() -> QuerySet[Seat]:
    """Someone who timed out can still take the seat back, but not someone who resigned."""
    seats = Seat.objects.filter(ended_at=None, match__finished_at=None)
    return seats.exclude(left=Seat.Left.RESIGNED).order_by()
