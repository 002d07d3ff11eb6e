"""Rows that processes keep fresh, so that their death shows."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.matches.models.seat import Seat


class Heartbeats(models.Model):
    """One row: when each part of the site was last alive."""

    web = models.DateTimeField(default=timezone.now)
    worker = models.DateTimeField(default=timezone.now)
    sweep = models.DateTimeField(default=timezone.now)
    # Downtime before this moment has been added to the deadlines already.
    credited_until = models.DateTimeField(default=timezone.now)
    # All of it so far, with the steps of the system clock. Matches that are not live take theirs from here.
    downtime = models.DurationField(default=timedelta, db_default=timedelta())
    # The clock was set back, and some of them may still be stored as due later than they are.
    stepped_back = models.BooleanField(default=False, db_default=False)
    # Until when the site counts as crowded, and until when those whom it keeps out have been given time.
    crowded_until = models.DateTimeField(null=True)
    excused_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"web {self.web}, worker {self.worker}, sweep {self.sweep}"

    @property
    def is_crowded(self) -> bool:
        """As of the web's last heartbeat, up to which deadlines are judged."""
        return self.crowded_until is not None and self.web < self.crowded_until


class Visit(models.Model):
    """A player's open socket. A seat is present while it has one."""

    channel = models.CharField(primary_key=True, max_length=100)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="visits")
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.channel
