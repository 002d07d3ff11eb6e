"""A player's accuracy in their latest reviewed matches, their costliest mistakes, and their habits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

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
#: Habits in so many of the latest matches are set beside those in the rest.
LATELY = 5


@dataclass(frozen=True, slots=True)
class Reviewed:
    """One player's part in one match."""

    match_id: str
    ended_at: datetime
    decisions: int
    faults: Sequence[Fault]
    #: How often they showed each, and how often they could have.
    habits: Mapping[str, Sequence[int]]
    #: Its review is of an earlier format, which judged other moves and in another unit.
    is_outdated: bool

    @property
    def percent(self) -> int:
        return _percent([self])


@dataclass(frozen=True, slots=True)
class Weakness:
    label: str
    times: int
    cost: float


@dataclass(frozen=True, slots=True)
class Share:
    times: int
    occasions: int

    @classmethod
    def of(cls, habit: str, matches: Sequence[Reviewed]) -> Self:
        counts = [match.habits[habit] for match in matches if habit in match.habits]
        return cls(sum(times for times, _ in counts), sum(occasions for _, occasions in counts))

    @property
    def percent(self) -> int:
        return round(100 * self.times / self.occasions)


@dataclass(frozen=True, slots=True)
class Habit:
    label: str
    #: Lately, and before that if they have played enough.
    shares: Sequence[Share]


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
    def comparable(self) -> list[Reviewed]:
        return [match for match in self.matches if not match.is_outdated]

    @property
    def chart(self) -> Chart | None:
        percents = [each.percent for each in self.comparable]
        if len(percents) < 2:
            return None
        step = next(step for step in (5, 10, 25) if 100 - 4 * step <= min(percents))
        return Chart(percents, range(100 - 4 * step, 101, step))

    @property
    def costliest(self) -> list[Weakness]:
        costs = defaultdict(list)
        for match in self.comparable:
            for fault in match.faults:
                costs[fault.kind].append(fault.cost)
        kinds = [
            Weakness(gettext(self.coach.kinds[kind]), len(each), sum(each)) for kind, each in costs.items()
        ]
        return sorted(kinds, key=lambda kind: -kind.cost)[:KINDS_SHOWN]

    @property
    def habits(self) -> list[Habit]:
        periods = [each for each in (self.comparable[-LATELY:], self.comparable[:-LATELY]) if each]
        habits = [
            Habit(gettext(label), [Share.of(name, matches) for matches in periods])
            for name, label in self.coach.habits.items()
        ]
        return [habit for habit in habits if any(share.occasions for share in habit.shares)]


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
        if ended_at and digest and (own := digest[number])["decisions"] and (coach := coach_of(game)):
            faults = [Fault(*fault) for fault in own["faults"]]
            is_outdated = own.get("format", 1) < coach.format
            by_game[game].append(
                Reviewed(match_id, ended_at, own["decisions"], faults, own.get("habits", {}), is_outdated)
            )
    return [Accuracy(game, coach, each[::-1]) for game, each in by_game.items() if (coach := coach_of(game))]


def _percent(matches: Sequence[Reviewed]) -> int:
    """The share of decisions that were no mistake."""
    return round(
        100 * (1 - sum(len(each.faults) for each in matches) / sum(each.decisions for each in matches))
    )
