"""Where a run of ratings goes on a chart, in percent of its width and height."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

MAX_BANDS = 4


@dataclass(frozen=True, slots=True)
class Chart:
    """Coordinates are text, since a template would write a Spanish decimal comma in a number."""

    ratings: Sequence[int]
    #: The ratings at which lines are ruled, from the bottom edge to the top.
    levels: range

    @property
    def rules(self) -> list[tuple[int, str]]:
        return [(level, self._y(level)) for level in self.levels]

    @property
    def points(self) -> str:
        last = len(self.ratings) - 1
        return " ".join(f"{100 * n / last:.1f},{self._y(rating)}" for n, rating in enumerate(self.ratings))

    @property
    def last_y(self) -> str:
        return self._y(self.ratings[-1])

    @property
    def highest(self) -> int:
        return max(self.ratings)

    @property
    def lowest(self) -> int:
        return min(self.ratings)

    def _y(self, rating: int) -> str:
        bottom, top = self.levels[0], self.levels[-1]
        return f"{100 * (top - rating) / (top - bottom):.1f}"


def chart_of(ratings: Sequence[int]) -> Chart:
    """For two ratings or more, with the finest round scale that holds them."""
    steps = (step * 10**power for power in count() for step in (10, 25, 50))
    low, high = min(ratings), max(ratings)
    scales = (range(low // step * step, high + step + 1, step) for step in steps)
    return Chart(ratings, next(levels for levels in scales if len(levels) <= MAX_BANDS + 1))
