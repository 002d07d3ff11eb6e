"""Whether the bots keep up, and what gives when they can't: casual thought, and new ranked seats.

A casual expert that has waited 0.25 s for a process gets less effort, and at 1 s its least. The queue seats
no more thinking bots while those take over half of a worker's thinking, and at most 40 in 15 seconds, since
their load takes that long to show.
"""

import threading
import time
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.db.models import Q
from django.utils import timezone

from games.bots.levels import is_instant
from games.matches.models import Match, Pace, Seat
from games.matches.play.bots import THINKERS
from games.matches.play.reading import read_matches
from games.matches.timing.deadlines import LOST_TASK_WAIT

#: Longer than the sweep takes to mend a lost turn.
TOO_LATE = LOST_TASK_WAIT + timedelta(seconds=1)
MATCHES_TO_CHECK = 100

#: A casual bot that waited the first of these for a process thinks in full, and at the second, its least.
CALM_SECONDS, HURRIED_SECONDS = 0.25, 1.0

#: Of a worker's thinking. The rest is for bursts, casual tables and the seats in `MAX_NEW_SEATS`.
RANKED_SHARE = 0.5
#: Seconds of ranked thought beyond that share, after which the worker counts as full.
BURST_SECONDS = 2
#: A ranked seat's load takes this long to show, so only so many are given out meanwhile.
SETTLING = timedelta(seconds=15)
MAX_NEW_SEATS = 40
_RANKED_IS_FULL = "bots:ranked-is-full"


def effort_after(seconds_waited: float) -> float:
    """Less thought shortens the line, so the wait settles where the bots take just the time there is."""
    return min(max((HURRIED_SECONDS - seconds_waited) / (HURRIED_SECONDS - CALM_SECONDS), 0), 1)


class RankedLoad:
    """Times a worker's ranked thoughts, and tells every process when they take over their share."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._excess, self._counted_at = 0.0, time.monotonic()

    def add(self, seconds: float) -> None:
        with self._lock:
            now = time.monotonic()
            allowed = (now - self._counted_at) * RANKED_SHARE * THINKERS
            excess = max(self._excess - allowed, 0) + seconds
            self._excess, self._counted_at = min(excess, BURST_SECONDS), now
        if excess > BURST_SECONDS:
            cache.set(_RANKED_IS_FULL, True, timeout=SETTLING.total_seconds())


def can_serve_ranked(game: str, level: str) -> bool:
    """Whether another ranked table of these bots would get their full strength, on time."""
    if bots_are_behind():
        return False
    return is_instant(game, level) or not (cache.get(_RANKED_IS_FULL) or _new_seats() >= MAX_NEW_SEATS)


def _new_seats() -> int:
    just_dealt = Q(match__status=Match.Status.PLAYING, match__started_at__gt=timezone.now() - SETTLING)
    live = Seat.objects.filter(match__status__in=Match.UNFINISHED, match__pace=Pace.LIVE, match__ranked=True)
    seats = live.filter(Q(match__status=Match.Status.STARTING) | just_dealt)
    return sum(not is_instant(*bot) for bot in seats.exclude(bot="").values_list("match__game", "bot"))


def bots_are_behind() -> bool:
    """Whether some move that the site owes is `TOO_LATE`."""
    now = timezone.now()
    # Once the site's move is late, the sweep never leaves its match due any later than this.
    soon = Match.objects.filter(pace=Pace.LIVE, due_at__lte=now + LOST_TASK_WAIT)
    with_site = soon.filter(Q(seats__bot__gt="") | Q(seats__left__gt=""))
    too_long_ago = now - TOO_LATE - timedelta(seconds=settings.BOT_DELAY)
    slow = {
        match_id
        for match_id, ends_at, seconds in with_site.values_list("pk", "turn_ends_at", "turn_seconds")
        if ends_at and ends_at - timedelta(seconds=seconds) < too_long_ago
    }
    matches = read_matches(list(slow)[:MATCHES_TO_CHECK]) if slow else {}
    return any(match.is_sites_turn for match in matches.values())
