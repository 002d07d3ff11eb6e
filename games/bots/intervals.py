"""95% intervals for figures from matches that share their deals.

The matches of one deal are not independent, so each deal is one observation: a part and a whole,
such as wins out of matches or points out of hands.
"""

from dataclasses import dataclass
from math import inf, sqrt

_Z = 1.959964
_STUDENT_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float


class Ratio:
    """The sum of the parts over the sum of the wholes."""

    def __init__(self) -> None:
        self._deals: dict[int, tuple[float, float]] = {}

    def add(self, deal: int, part: float, whole: float = 1) -> None:
        parts, wholes = self._deals.get(deal, (0, 0))
        self._deals[deal] = (parts + part, wholes + whole)

    def mean(self) -> Estimate:
        """Student's interval, which is unbounded after a single deal."""
        value, variance = self._value_and_variance()
        margin = _student(len(self._deals) - 1) * sqrt(variance) if len(self._deals) > 1 else inf
        return Estimate(value, value - margin, value + margin)

    def share(self) -> Estimate:
        """Wilson's interval, for as many independent trials as would give the variance between deals."""
        value, variance = self._value_and_variance()
        if len(self._deals) < 2:
            return Estimate(value, 0, 1)
        # When every deal went the same way, nothing shows that its matches tell more than one would.
        trials = value * (1 - value) / variance if variance > 1e-15 else len(self._deals)
        pull = _student(len(self._deals) - 1) ** 2 / trials
        centre = (value + pull / 2) / (1 + pull)
        margin = sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
        return Estimate(value, centre - margin if value > 0 else 0, centre + margin if value < 1 else 1)

    def _value_and_variance(self) -> tuple[float, float]:
        deals = self._deals.values()
        total = sum(whole for _, whole in deals)
        value = sum(part for part, _ in deals) / total
        squares = sum((part - value * whole) ** 2 for part, whole in deals)
        return value, squares / total**2 * len(deals) / max(len(deals) - 1, 1)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t. From five degrees on, Fisher's expansion is within 0.02."""
    expansion = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    return _STUDENT_FOR_FEW.get(freedom, expansion)
