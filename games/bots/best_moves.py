"""Tells the best moves from the rest by noisy playouts, and says so only when luck can't be the cause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from statistics import fmean

#: Without end: for one guess at the hidden cards, what each move led to. Moves are known by their place.
Trials = Iterator[Sequence[float]]

#: The trials of a first look, and the share of a clear lead that it must show to earn a second.
_GLANCE = 16
_PROMISING = 0.8
#: A lead is no luck if it is this many standard errors.
_SURE = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Standard:
    """What a game calls a difference, in the unit of its playouts."""

    trials: int
    #: A move this near to the best is as good.
    equal: float
    #: In a puzzle, every other move is at least this far behind the best.
    clear: float


@dataclass(frozen=True, slots=True)
class Ranking:
    """Both lists run from better to worse."""

    best: list[int]
    rest: list[int]
    #: How far each move is behind the first.
    behind: Sequence[float]

    @classmethod
    def of(cls, values: Sequence[float], equal: float) -> "Ranking":
        top = max(values)
        behind = [top - value for value in values]
        order = sorted(range(len(values)), key=behind.__getitem__)
        as_good = sum(gap <= equal for gap in behind)
        return cls(order[:as_good], order[as_good:], behind)

    def leads_by(self, margin: float) -> bool:
        return bool(self.rest) and self.behind[self.rest[0]] >= margin


def rank(trials: Trials, count: int, equal: float) -> Ranking:
    return Ranking.of(list(map(fmean, _results(trials, count))), equal)


def clearly_best(trials: Trials, standard: Standard) -> Ranking | None:
    """None unless each move is either as good as the best, or clearly and surely worse than all of those.

    The verdict rests on other trials than the first look, since what catches the eye is partly luck.
    """
    if not rank(trials, _GLANCE, standard.clear / 2).leads_by(_PROMISING * standard.clear):
        return None
    results = _results(trials, standard.trials)
    ranking = Ranking.of(list(map(fmean, results)), standard.equal)
    if not ranking.leads_by(standard.clear):
        return None
    weakest = results[ranking.best[-1]]
    sure = all(_least_lead(weakest, results[other]) > standard.equal for other in ranking.rest)
    return ranking if sure else None


def _results(trials: Trials, count: int) -> list[Sequence[float]]:
    return list(zip(*islice(trials, count), strict=True))


def _least_lead(ahead: Sequence[float], behind: Sequence[float]) -> float:
    gaps = [one - other for one, other in zip(ahead, behind, strict=True)]
    mean = fmean(gaps)
    return mean - _SURE * sqrt(fmean([(gap - mean) ** 2 for gap in gaps]) / (len(gaps) - 1))
