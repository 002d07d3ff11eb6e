from django.conf import settings
from django.db import models

from games.ratings.maths import NEWCOMER, Skill


class Rating(models.Model):
    """Where a user stands on a ladder now. It always follows from the stored results."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    ladder = models.CharField(max_length=40)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "ladder"], name="one_rating_a_ladder")]

    def __str__(self) -> str:
        return f"{self.ladder}: {self.shown}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def shown(self) -> int:
        return self.skill.shown


class Result(models.Model):
    """A rated match. Results that share a player were rated in the order of their ids."""

    key = models.CharField(max_length=64, unique=True)
    ladder = models.CharField(max_length=40)
    weight = models.FloatField(default=1)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(weight__range=(0, 1)), name="weight_from_0_to_1")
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
