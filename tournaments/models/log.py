"""What was done to a tournament, and what it takes to undo it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.models.tournament import Tournament


class LogEntry(models.Model):
    """Kept as a code and its details, so that each reader gets it in their own language."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    # Null when the site itself acted.
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    act = models.CharField(max_length=30)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)
    undone = models.BooleanField(default=False)
    # Set on the entry that logs an undo.
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.act


class Journal(models.Model):
    """The rows that an act changed. They hold tables' keys, so they are kept apart from the public log."""

    entry = models.OneToOneField(LogEntry, models.CASCADE, primary_key=True, related_name="journal")
    # The ids of the other entries that the act logged.
    consequences = models.JSONField(default=list)
    # The tournament's, after the act.
    status = models.CharField(max_length=10)
    # By database table, each row before and after.
    changes = models.JSONField()
    # The numbers of the tables whose match it ended during play.
    cut_short = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.entry)
