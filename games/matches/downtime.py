"""Time during which the site was down is never charged to a player.

The site is up while a web process and the sweep both leave heartbeats.
"""

from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.matches.locks import lock_matches
from games.matches.models import Heartbeats, Match

Part = Literal["web", "worker", "sweep"]

# A longer silence is an outage, counted from the last heartbeat.
LONGEST_SILENCE = timedelta(seconds=2)
# A page that lost its socket tries again after about as long as it has been without, and within 8 seconds.
LONGEST_RETURN = timedelta(seconds=10)


def heartbeats() -> Heartbeats:
    return Heartbeats.objects.get_or_create(pk=1)[0]


def beat(part: Part) -> None:
    # First, or the heartbeat would hide the outage that it ends.
    credit_outage(returning=part)
    Heartbeats.objects.update(**{part: timezone.now()})


def credit_outage(*, returning: Part | None = None, certain: bool = False) -> None:
    """Add the downtime so far to every deadline, once. Never call this while holding a match's lock."""
    if not (_is_owed(heartbeats(), timezone.now(), returning) or certain):
        return
    with transaction.atomic():
        beats, now = Heartbeats.objects.select_for_update().get(), timezone.now()
        if not (_is_owed(beats, now, returning) or certain):
            return
        outage = now - max(min(beats.web, beats.sweep), beats.credited_until)
        live = Match.objects.filter(due_at__isnull=False)
        lock_matches(live)
        live.update(
            due_at=F("due_at") + outage,
            turn_ends_at=F("turn_ends_at") + outage,
            ends_at=F("ends_at") + outage,
            revision=F("revision") + 1,
        )
        if now - beats.web > LONGEST_SILENCE:
            back_by = now + min(now - beats.web, LONGEST_RETURN)
            # Only a bot's turn is due before it ends, and a bot has no socket to get back.
            live.filter(due_at__lt=back_by).exclude(due_at__lt=F("turn_ends_at")).update(due_at=back_by)
        Heartbeats.objects.update(credited_until=now)


def _is_owed(beats: Heartbeats, now: datetime, returning: Part | None) -> bool:
    """A credit rewrites every live match, so an outage that goes on is paid in instalments."""
    last_heard = {"web": beats.web, "sweep": beats.sweep}
    silent = [part for part, moment in last_heard.items() if now - moment > LONGEST_SILENCE]
    return bool(silent) and (returning in silent or now - beats.credited_until > LONGEST_SILENCE)
