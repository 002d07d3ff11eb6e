"""What organisers tell everyone who follows a tournament."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.models.tournament import Tournament

MAX_ANNOUNCEMENT = 300


class Announcement(models.Model):
    """It is in no log and no journal, so one that is removed leaves no trace."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="announcements")
    text = models.CharField(max_length=MAX_ANNOUNCEMENT)
    posted_at = models.DateTimeField(default=timezone.now)
    # By staff, who can show it again.
    hidden = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text
