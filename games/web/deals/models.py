"""What the database keeps of shared deals. Their play is in ordinary matches."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.matches.models import Match, Seat
from games.matches.models.match import new_match_id, new_seed
from games.rules.shuffle import SEED_BYTES, Shuffle


@dataclass(frozen=True, slots=True)
class Score:
    points: int
    conceded: int

    def __str__(self) -> str:
        return f"{self.points}\N{EN DASH}{self.conceded}"

    @classmethod
    def if_any(cls, points: int | None, conceded: int | None) -> "Score | None":
        return None if points is None or conceded is None else cls(points, conceded)

    @property
    def lead(self) -> int:
        return self.points - self.conceded

    @property
    def signed_lead(self) -> str:
        return f"{self.lead:+}".replace("-", "\N{MINUS SIGN}") if self.lead else "0"


class DailyDeal(models.Model):
    """A day's hand. It keeps its own terms, so that an upgrade in the middle of the day changes nothing."""

    #: In the site's time zone.
    day = models.DateField(primary_key=True)
    game = models.CharField(max_length=20)
    options = models.JSONField()
    bot = models.CharField(max_length=20)
    seed = models.CharField(max_length=2 * SEED_BYTES, default=new_seed, editable=False)
    # What the best bot scored in the player's seat, and its opponent, once that has been worked out.
    expert_points = models.PositiveSmallIntegerField(null=True)
    expert_conceded = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return self.day.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("deals:day", args=[self.day])

    @property
    def expert_score(self) -> Score | None:
        return Score.if_any(self.expert_points, self.expert_conceded)

    @property
    def shuffle(self) -> Shuffle:
        return Shuffle(bytes.fromhex(self.seed), ("", ""))

    @property
    def closes_at(self) -> datetime:
        return datetime.combine(self.day + timedelta(days=1), time(), timezone.get_default_timezone())


class DailyTry(models.Model):
    """A user's one try at a day's deal."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="tries")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    # Null unless the hand was played to its end.
    points = models.PositiveSmallIntegerField(null=True)
    conceded = models.PositiveSmallIntegerField(null=True)
    # It ended after its day, when anybody could look the cards up.
    late = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_try_a_day", fields=["user", "deal"])]

    def __str__(self) -> str:
        return self.match_id

    @property
    def score(self) -> Score | None:
        return Score.if_any(self.points, self.conceded)


class SentDeal(models.Model):
    """A seat of a finished match, for friends to play. Its key gives nothing of that match away."""

    key = models.CharField(primary_key=True, max_length=16, default=new_match_id, editable=False)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("deals:sent", args=[self.key])


class SentTry(models.Model):
    """A user's one try at a deal that was sent."""

    deal = models.ForeignKey(SentDeal, models.CASCADE, related_name="tries")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_try_a_sent_deal", fields=["user", "deal"])]

    def __str__(self) -> str:
        return self.match_id
