"""What a player has done on each ladder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext

from accounts.models import User
from games.ratings.models import Rating, RatingChange
from games.web.profiles.leaderboards import LADDERS, Leaderboard
from games.web.profiles.models import Appearance, Totals

CHARTED_MATCHES = 60


@dataclass(frozen=True, slots=True)
class WinsAndLosses:
    wins: int
    losses: int

    @classmethod
    def of(cls, totals: Sequence[Totals]) -> "WinsAndLosses":
        return cls(sum(each.wins for each in totals), sum(each.losses for each in totals))

    @property
    def matches(self) -> int:
        return self.wins + self.losses


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    count: int
    out_of: int
    is_share: bool

    @property
    def value(self) -> float:
        return (100 if self.is_share else 1) * self.count / self.out_of


@dataclass(frozen=True, slots=True)
class Career:
    ladder: Leaderboard
    rating: Rating | None
    totals: Sequence[Totals]

    @property
    def record(self) -> WinsAndLosses:
        return WinsAndLosses.of(self.totals)

    @property
    def ranked(self) -> WinsAndLosses:
        return WinsAndLosses.of([each for each in self.totals if each.ranked])

    @property
    def casual(self) -> WinsAndLosses:
        return WinsAndLosses.of([each for each in self.totals if not each.ranked])

    @property
    def figures(self) -> list[Figure]:
        counts = sum((Counter(each.counts) for each in self.totals), Counter[str]())
        return [
            Figure(gettext(each.label), counts[each.count], counts[each.out_of], each.is_share)
            for each in self.ladder.game.statistics
            if counts[each.out_of]
        ]


def careers(player: User, *, with_private: bool) -> dict[str, Career]:
    # A rating whose matches have all been voided is no rating.
    ratings = {rating.ladder: rating for rating in player.ratings.filter(matches__gt=0)}
    totals = [each for each in Totals.objects.filter(user=player) if with_private or not each.private]
    return {
        name: Career(ladder, ratings.get(name), [each for each in totals if each.ladder == name])
        for name, ladder in LADDERS.items()
    }


def rating_changes(
    player: User, ladder: Leaderboard, *, with_private: bool
) -> list[tuple[datetime, RatingChange]]:
    """The latest, oldest first. They are read from the results, so a rebuild shows at once."""
    # `__in`, because SQLite can't look a bare boolean up in an index.
    ranked = Appearance.objects.filter(user=player, ladder=ladder.name, ranked__in=[True])
    latest = ranked.order_by("-finished_at").values_list("match", "finished_at", "private")[:CHARTED_MATCHES]
    dates = {match_id: date for match_id, date, private in latest if with_private or not private}
    # Asked for by result alone, or the database may go through all of the player's changes.
    changes = RatingChange.objects.filter(result__key__in=dates).select_related("result").order_by("result")
    return [(dates[each.result.key], each) for each in changes if each.user_id == player.pk]
