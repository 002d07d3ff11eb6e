"""While the site is crowded, time stops for whoever it may be keeping out.

It is crowded for a while after a web process starts, refuses somebody, or keeps them waiting. A table then
waits longer for a `ready`, and for the move of someone who is not connected. Every other clock goes on,
and so does any that is not live.
"""

import threading
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from games.matches.models import Heartbeats, Match, Pace, Seat, Visit
from games.matches.timing import deadlines

#: A page that was refused, or that lost its socket, tries again within this time.
CROWDED_FOR = timedelta(seconds=15)
#: Being kept waiting for longer than this is as bad as being refused.
SECONDS_OF_PATIENCE = 1
#: For one seat in a whole match, so that nobody can stop their clock for ever.
MAX_EXCUSED = timedelta(minutes=5)
#: Time is given this much at once, in advance, since each gift rewrites the matches that get it.
INSTALMENT = timedelta(seconds=2)
#: An open socket renews its visit twice as often.
VISIT_IN_DOUBT = timedelta(seconds=20)

noticed = threading.Event()


def notice() -> None:
    """Say that this web process has refused somebody, or kept them waiting. Its next heartbeat tells all.

    It costs nothing, so call it every time, from any thread or from the event loop.
    """
    noticed.set()


def record(now: datetime, *, starting: bool) -> None:
    """With each web heartbeat, so that no deadline is judged without knowing of the crowd before it."""
    if starting and Match.objects.filter(pace=Pace.LIVE, due_at__isnull=False).exists():
        # They may be those of this process's last life. Any that is another's is soon renewed.
        Visit.objects.filter(seen_at__gt=now - VISIT_IN_DOUBT).update(seen_at=now - VISIT_IN_DOUBT)
        notice()
    if noticed.is_set():
        noticed.clear()
        Heartbeats.objects.update(crowded_until=now + CROWDED_FOR)


def excuse_everyone(beats: Heartbeats) -> None:
    """Give the next instalment, if the last has run out. Never call this while holding a match's lock."""
    now = min(timezone.now(), beats.web)  # any later time may be an outage's, which is credited to all
    paid_until = max(beats.excused_until or beats.credited_until, beats.credited_until)
    if not (beats.crowded_until and paid_until <= now < beats.crowded_until):
        return
    since = max(paid_until, now - INSTALMENT)  # a crowd shows a moment after it gathers
    seats = _kept_out(Seat.objects.all(), now)
    with transaction.atomic():
        unpaid = Heartbeats.objects.filter(excused_until=beats.excused_until)  # or another sweep came first
        if unpaid.update(excused_until=now + INSTALMENT):
            _excuse(seats, now + INSTALMENT - since)


def excuse(match: Match) -> bool:
    """For a locked match that falls due between two instalments. False if it waits for nobody kept out."""
    seats = _kept_out(match.seats.all(), timezone.now())
    _excuse(seats, INSTALMENT)
    return bool(seats)


def _kept_out(among: QuerySet[Seat], now: datetime) -> list[Seat]:
    """The seats that their matches are waiting for, and whose people may be trying to get in."""
    connected = Exists(Visit.objects.filter(seat=OuterRef("pk"), seen_at__gt=now - VISIT_IN_DOUBT))
    seats = among.filter(
        Q(match__status=Match.Status.STARTING, ready=False)
        | Q(~connected, match__status=Match.Status.PLAYING),
        match__status__in=Match.UNFINISHED,
        match__pace=Pace.LIVE,
        bot="",
        left="",
        seconds_excused__lt=MAX_EXCUSED.total_seconds(),
    )
    seats = seats.select_related("match").only("number", "match__game", "match__options", "match__state")
    return [
        seat
        for seat in seats.order_by()
        if seat.match.position is None or seat.match.position.turn == seat.number
    ]


def _excuse(seats: Collection[Seat], time: timedelta) -> None:
    waiting = Match.objects.filter(pk__in={seat.match_id for seat in seats}, due_at__isnull=False)
    # One that is locked is being changed, and must not hold up the sweep.
    match_ids = list(waiting.select_for_update(skip_locked=True).values_list("pk", flat=True))
    deadlines.postpone(Match.objects.filter(pk__in=match_ids), time)
    excused = Seat.objects.filter(pk__in=[seat.pk for seat in seats], match__in=match_ids)
    excused.update(seconds_excused=F("seconds_excused") + time.total_seconds())
