from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.ratings.maths import NEWCOMER, Skill
from games.ratings.policy import MATCHES_AGAINST_PEOPLE, MATCHES_TO_ESTABLISH, RatingState

ESTABLISHED = Q(matches__gte=MATCHES_TO_ESTABLISH, against_people__gte=MATCHES_AGAINST_PEOPLE)


class Ladder(models.Model):
    """Locked to change a ladder's ratings, so that its results commit in the order of their ids."""

    name = models.CharField(primary_key=True, max_length=40)
    # Rises when a result is voided or restored. The ratings are behind until a rebuild has caught up with it.
    revision = models.PositiveIntegerField(default=0)
    rebuilt_revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def lock(cls, name: str) -> Self:
        return cls.objects.select_for_update().get_or_create(name=name)[0]


class RatingQuerySet(models.QuerySet["Rating"]):
    def established(self) -> Self:
        """Those that are no longer provisional. Indexed for one ladder in the order `-mu, id`."""
        return self.filter(ESTABLISHED)


class Rating(models.Model):
    """Where a user stands on a ladder now. It always follows from the stored results."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    ladder = models.CharField(max_length=40)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    matches = models.PositiveIntegerField(default=0)
    against_people = models.PositiveIntegerField(default=0)

    objects = RatingQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(name="leaderboard", fields=["ladder", "-mu", "id"], condition=ESTABLISHED)]
        constraints = [models.UniqueConstraint(fields=["user", "ladder"], name="one_rating_a_ladder")]

    def __str__(self) -> str:
        return f"{self.ladder}: {self.shown}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def shown(self) -> int:
        return self.skill.shown

    @property
    def standing(self) -> RatingState:
        return RatingState(self.skill, self.matches, self.against_people)

    @property
    def provisional(self) -> bool:
        return self.standing.provisional

    @property
    def label(self) -> str:
        return _label(self.shown, provisional=self.provisional)


class Result(models.Model):
    """A rated match. A ladder's results were rated in the order of their ids."""

    key = models.CharField(max_length=64, unique=True)
    ladder = models.CharField(max_length=40)
    # A void result is kept, but moves no rating and counts for nothing.
    void = models.BooleanField(default=False)
    # Resigned too soon after another, so that it counts only against whoever left. See `HASTY_WITHIN`.
    hasty = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(name="results_in_order", fields=["ladder", "id"]),
            models.Index(name="recent_results", fields=["ladder", "created_at"]),
        ]

    def __str__(self) -> str:
        return self.key


class RatingChange(models.Model):
    """One seat's part in a result, and what that did to its rating. A bot's stays as it was."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="changes")
    seat = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    # Protected, because the opponents' ratings can't be rebuilt without knowing who played.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="rating_changes"
    )
    bot = models.CharField(max_length=40, blank=True)
    left = models.BooleanField(default=False)
    mu_before = models.FloatField()
    sigma_before = models.FloatField()
    mu_after = models.FloatField()
    sigma_after = models.FloatField()
    shown_before = models.IntegerField()
    shown_after = models.IntegerField()
    # How much the result counted for this seat, from not at all (0) to in full (1).
    weight = models.FloatField(default=1)
    # Whether the rating still was, afterwards.
    provisional = models.BooleanField(default=False)
    # Why it moved as it did. `wording.explain` puts them into words.
    reasons = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["result", "seat"], name="one_change_a_seat"),
            models.CheckConstraint(
                condition=models.Q(user__isnull=True) ^ models.Q(bot=""), name="change_of_user_or_bot"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.shown_before} → {self.shown_after}"

    @property
    def before(self) -> Skill:
        return Skill(self.mu_before, self.sigma_before)

    @property
    def after(self) -> Skill:
        return Skill(self.mu_after, self.sigma_after)

    @property
    def gain(self) -> int:
        return self.shown_after - self.shown_before

    @property
    def label(self) -> str:
        return _label(self.shown_after, provisional=self.provisional)


def _label(shown: int, *, provisional: bool) -> str:
    return f"{shown}?" if provisional else str(shown)
