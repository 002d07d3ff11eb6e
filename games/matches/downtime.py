"""Time during which the site was down is never charged to a player.

The site is up while a web process and the sweep both leave heartbeats.
"""

from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.matches.models import Heartbeats, Match

Part = Literal["web", "worker", "sweep"]

# A longer silence is an outage, counted from the last heartbeat.
LONGEST_SILENCE = timedelta(seconds=2)


def heartbeats() -> Heartbeats:
    return Heartbeats.objects.get_or_create(pk=1)[0]


def beat(part: Part) -> None:
    # First, or the heartbeat would hide the outage that it ends.
    credit_outage()
    Heartbeats.objects.update(**{part: timezone.now()})


def credit_outage(*, certain: bool = False) -> None:
    """Add any downtime so far to every deadline, once. Never call this while holding a match's lock."""
    if not (_is_down(heartbeats(), timezone.now()) or certain):
        return
    with transaction.atomic():
        beats, now = Heartbeats.objects.select_for_update().get(), timezone.now()
        if not (_is_down(beats, now) or certain):
            return
        outage = now - max(min(beats.web, beats.sweep), beats.credited_until)
        Match.objects.filter(due_at__isnull=False).update(
            due_at=F("due_at") + outage,
            turn_ends_at=F("turn_ends_at") + outage,
            ends_at=F("ends_at") + outage,
            revision=F("revision") + 1,
        )
        Heartbeats.objects.update(credited_until=now)


def _is_down(beats: Heartbeats, now: datetime) -> bool:
    return now - min(beats.web, beats.sweep) > LONGEST_SILENCE
