"""Time during which the site was down is never charged to a player, nor is a step of its clock.

The site is up while a web process and the sweep both leave heartbeats. Live matches are credited at once.
The others take what they are owed from a running total: see dormant.py.

The sweep judges deadlines only up to the web's last heartbeat, so nobody times out in an outage that does not
show yet. That heartbeat waits for the event loop, so a long stall is an outage too.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from common import rows
from common.queries import by_key
from common.write_turns import urgent
from games.matches.models import AnyClock, Heartbeats, Match, Pace
from games.matches.models.locks import lock_matches
from games.matches.timing import crowding, deadlines, system_clock

Part = Literal["web", "worker", "sweep"]

# A longer silence is an outage, counted from the last heartbeat.
MAX_SILENCE = timedelta(seconds=2)
# A page that lost its socket tries again after about as long as it has been without, and within 8 seconds.
MAX_TIME_TO_RETURN = timedelta(seconds=10)

_MOMENTS = ("web", "worker", "sweep", "credited_until")
_MOMENTS_AHEAD = ("crowded_until", "excused_until")


def heartbeats() -> Heartbeats:
    try:
        return by_key(Heartbeats, 1)
    except Heartbeats.DoesNotExist:
        return Heartbeats.objects.get_or_create(pk=1)[0]


def so_far(clock: AnyClock) -> timedelta:
    """What a new match with this clock starts with as `credited`, since it is owed no earlier downtime."""
    return timedelta() if clock.pace == Pace.LIVE else heartbeats().downtime


def _locked_heartbeats() -> Heartbeats:
    if not connection.features.has_select_for_update:  # on SQLite, the transaction is the lock
        with suppress(Heartbeats.DoesNotExist):
            return by_key(Heartbeats, 1)
    return Heartbeats.objects.select_for_update().get_or_create(pk=1)[0]


@urgent()  # a late one would pass for an outage
def beat(part: Part, *, first: bool = False) -> None:
    with transaction.atomic():
        # First, or the heartbeat would hide the outage that it ends.
        now = _put_deadlines_right(returning=part, starting=first)
        rows.update([Heartbeats(pk=1, **{part: now})], part)
        if part == "web":
            crowding.record(now, starting=first)


def credit_outage(*, certain: bool = False) -> None:
    """Add the downtime so far to every deadline, once. Never call this while holding a match's lock."""
    if certain or system_clock.pending_step() or _is_owed(heartbeats(), timezone.now(), None):
        with transaction.atomic():
            _put_deadlines_right(certain=certain, starting=certain)


def follow_clock() -> None:
    """Call it before setting a deadline, or one set just after a step would be moved with the older ones.

    It costs no query unless there was a step. In a transaction, which may hold locks, it does nothing.
    """
    if system_clock.pending_step() and not connection.in_atomic_block:
        credit_outage()


def _put_deadlines_right(*, returning: Part | None = None, certain: bool = False, starting: bool) -> datetime:
    """Returns the moment up to which they are right."""
    beats = _locked_heartbeats()
    seen, now = system_clock.pending_step(), timezone.now()
    if seen:
        transaction.on_commit(partial(system_clock.settle, seen))
    if step := _step_to_follow(beats, now, seen, starting):
        system_clock.stepped.send(None, by=step)
        _move_deadlines(step)
        Heartbeats.objects.update(**{name: F(name) + step for name in (*_MOMENTS, *_MOMENTS_AHEAD)})
        beats.refresh_from_db()
    if certain or _is_owed(beats, now, returning):
        live = _move_deadlines(now - max(min(beats.web, beats.sweep), beats.credited_until))
        if now - beats.web > MAX_SILENCE:
            back_by = now + min(now - beats.web, MAX_TIME_TO_RETURN)
            # Only a bot's turn is due before it ends, and a bot has no socket to get back.
            live.filter(due_at__lt=back_by).exclude(due_at__lt=F("turn_ends_at")).update(due_at=back_by)
        Heartbeats.objects.update(credited_until=now)
    return now


def _step_to_follow(beats: Heartbeats, now: datetime, seen: timedelta, starting: bool) -> timedelta:
    """Every process sees a step, and the first to come finds it still between the heartbeats and now."""
    gap: timedelta = now - max(getattr(beats, name) for name in _MOMENTS)
    if seen and gap / seen > 0.5:
        return min(seen, gap)
    # The clock went back while the site was off. Later on, such a gap is another machine's fast clock.
    return gap if starting and gap < -MAX_SILENCE else timedelta()


def _move_deadlines(by: timedelta) -> QuerySet[Match]:
    live = Match.objects.filter(pace=Pace.LIVE, due_at__isnull=False)
    lock_matches(live)
    deadlines.postpone(live, by)
    Heartbeats.objects.update(downtime=F("downtime") + by)
    if by < timedelta():
        Heartbeats.objects.update(stepped_back=True)
    return live


def _is_owed(beats: Heartbeats, now: datetime, returning: Part | None) -> bool:
    """A credit rewrites every live match, so an outage that goes on is paid in instalments."""
    last_heard = {"web": beats.web, "sweep": beats.sweep}
    silent = [part for part, moment in last_heard.items() if now - moment > MAX_SILENCE]
    return bool(silent) and (returning in silent or now - beats.credited_until > MAX_SILENCE)
