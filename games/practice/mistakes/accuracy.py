"""A player's accuracy in their latest reviewed matches, and the kinds of mistake that cost them most."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from games.bots.review import Coach, Fault, coach_of
from games.matches.models import Seat
from games.matches.output.describe import game_title
from games.web.profiles.chart import Chart

MAX_MATCHES = 50
MAX_AGE = timedelta(days=365)
KINDS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Reviewed:
    """One player's part in one match."""

    match_id: str
    ended_at: datetime
    decisions: int
    faults: Sequence[Fault]

    @property
    def percent(self) -> int:
        return _percent([self])


@dataclass(frozen=True, slots=True)
class Habit:
    label: str
    times: int
    cost: float


@dataclass(frozen=True, slots=True)
class Accuracy:
    game: str
    coach: Coach
    #: Oldest first.
    matches: Sequence[Reviewed]

    @property
    def title(self) -> str:
        return game_title(self.game)

    @property
    def percent(self) -> int:
        return _percent(self.matches)

    @property
    def chart(self) -> Chart | None:
        percents = [each.percent for each in self.matches]
        step = next(step for step in (5, 10, 25) if 100 - 4 * step <= min(percents))
        return Chart(percents, range(100 - 4 * step, 101, step)) if len(percents) > 1 else None

    @property
    def costliest(self) -> list[Habit]:
        costs = defaultdict(list)
        for match in self.matches:
            for fault in match.faults:
                costs[fault.kind].append(fault.cost)
        habits = [
            Habit(gettext(self.coach.kinds[kind]), len(each), sum(each)) for kind, each in costs.items()
        ]
        return sorted(habits, key=lambda habit: -habit.cost)[:KINDS_SHOWN]


def accuracy_of(player: User, *, with_private: bool) -> list[Accuracy]:
    """For each game that they have a reviewed match of, the latest played first."""
    seats = Seat.objects.filter(
        user=player, ended_at__gte=timezone.now() - MAX_AGE, match__review__digest__isnull=False
    )
    if not with_private:
        seats = seats.filter(match__private=False)
    rows = seats.order_by("-ended_at", "-id").values_list(
        "match__game", "match", "ended_at", "number", "match__review__digest"
    )
    by_game = defaultdict(list)
    for game, match_id, ended_at, number, digest in rows[:MAX_MATCHES]:
        if ended_at and digest and (decisions := digest[number]["decisions"]):
            faults = [Fault(*fault) for fault in digest[number]["faults"]]
            by_game[game].append(Reviewed(match_id, ended_at, decisions, faults))
    return [Accuracy(game, coach, each[::-1]) for game, each in by_game.items() if (coach := coach_of(game))]


def _percent(matches: Sequence[Reviewed]) -> int:
    """The share of decisions that were no mistake."""
    return round(
        100 * (1 - sum(len(each.faults) for each in matches) / sum(each.decisions for each in matches))
    )
