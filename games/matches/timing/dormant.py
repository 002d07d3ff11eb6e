"""The deadlines of slow and untimed matches, which may be very many and are in no hurry.

An outage rewrites none of them. It adds to `Heartbeats.downtime`, and each match keeps how much of that total
it has been `credited`. It takes the rest in memory when it is read, and in its row when it is next written or
seems to fall due.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet, Value

from common.queries import prepared
from games.matches.models import Heartbeats, Match, Pace

#: For one sweep, which has the live matches to come back to. On SQLite, a move waits for each lot of credits.
CREDITS_AT_A_TIME = 200
ACTS_AT_A_TIME = 20

PACES = (Pace.SLOW, Pace.NONE)


def due(beats: Heartbeats) -> list[str]:
    """Some of those that are due. Those that only seem so are credited instead, and may come next time."""
    if beats.stepped_back:
        _take_back(beats.downtime)
    seem_due = [row for pace in PACES for row in _seem_due(pace.value, beats.web)]
    _credit([match_id for match_id, credited in seem_due if credited != beats.downtime], beats.downtime)
    return [match_id for match_id, credited in seem_due if credited == beats.downtime][:ACTS_AT_A_TIME]


@prepared
def _seem_due(pace: str, moment: datetime) -> QuerySet[Any, Any]:
    matches = Match.objects.filter(pace=pace, due_at__lte=moment).order_by("due_at")
    return matches.values_list("pk", "credited")[:CREDITS_AT_A_TIME]


def _take_back(downtime: timedelta) -> None:
    """After the clock is set back, a match would seem due too late. So these are sought out, lot by lot."""
    ahead = Match.objects.filter(pace__in=PACES, due_at__isnull=False, credited__gt=downtime)
    if match_ids := list(ahead.values_list("pk", flat=True)[:CREDITS_AT_A_TIME]):
        _credit(match_ids, downtime)
    else:
        Heartbeats.objects.filter(downtime=downtime).update(stepped_back=False)


def _credit(match_ids: Collection[str], downtime: timedelta) -> None:
    """No revision rises, since whoever reads these matches sees the same deadlines before and after."""
    if not match_ids:
        return
    owed = Value(downtime) - F("credited")
    with transaction.atomic():
        free = Match.objects.filter(pk__in=match_ids).select_for_update(skip_locked=True)
        Match.objects.filter(pk__in=free.values("pk")).update(
            due_at=F("due_at") + owed, turn_ends_at=F("turn_ends_at") + owed, credited=downtime
        )
