"""Running totals, so that a profile costs the same however much has been played."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.matches.models import Match


class Uncounted(models.Model):
    """A match that has finished or been voided since the totals last looked at it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.match_id


class Appearance(models.Model):
    """A user's part in a counted match. It keeps what it added to the totals, to take that back exactly."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    ladder = models.CharField(max_length=40)
    ranked = models.BooleanField()
    private = models.BooleanField()
    finished_at = models.DateTimeField()
    won = models.BooleanField()
    counts = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_appearance_a_match", fields=["match", "user"])]
        indexes = [
            models.Index(name="appearance_by_ladder", fields=["user", "ladder", "ranked", "-finished_at"]),
            models.Index(
                name="appearance_in_public", fields=["user", "-finished_at"], condition=Q(private=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.match_id}"


class Totals(models.Model):
    """The sum of a user's appearances of one kind."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    ladder = models.CharField(max_length=40)
    ranked = models.BooleanField()
    private = models.BooleanField()
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    counts = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_total_a_kind", fields=["user", "ladder", "ranked", "private"])
        ]

    def __str__(self) -> str:
        return f"{self.ladder}: {self.wins}-{self.losses}"


class Rivalry(models.Model):
    """How often a user has finished ahead of an opponent, or behind."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    rival = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Each rivalry has a row for the two of them, and one without private matches for everyone else.
    with_private = models.BooleanField()
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_row_a_rivalry", fields=["user", "rival", "with_private"])
        ]
        indexes = [
            models.Index(name="rivalry_by_matches", fields=["user", "with_private", "-matches", "rival"])
        ]

    def __str__(self) -> str:
        return f"{self.wins}-{self.losses}"

    @property
    def ties(self) -> int:
        return self.matches - self.wins - self.losses
