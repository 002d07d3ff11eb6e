"""How each side has fared over a run of simulated matches.

A side here is one of the line-up as it was given, wherever it then sat.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import inf, log10

from common.types import Json
from games.bots.intervals import Estimate, Ratio

Names = tuple[str, ...]


@dataclass(slots=True)
class Effort:
    """The CPU time of a bot's moves, in seconds."""

    moves: int = 0
    total: float = 0
    worst: float = 0

    @property
    def mean(self) -> float:
        return self.total / max(self.moves, 1)

    def add_move(self, seconds: float) -> None:
        self.add(Effort(1, seconds, seconds))

    def add(self, other: "Effort") -> None:
        self.moves += other.moves
        self.total += other.total
        self.worst = max(self.worst, other.worst)


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    deal: int
    hands: int
    places: Sequence[int]
    scores: Sequence[int]
    efforts: Mapping[str, Effort]
    record: Json | None = None


@dataclass(frozen=True, slots=True)
class SideTally:
    side: int
    names: Names
    wins: int
    share: Estimate
    #: Points a hand.
    points: Estimate
    #: Points a hand, less the mean of the other sides'.
    lead: Estimate


@dataclass(frozen=True, slots=True)
class Comparison:
    names: Names
    rivals: Names
    #: How often `names` finished ahead of `rivals`, with a tie as a half.
    ahead: Estimate

    @property
    def rating_gap(self) -> Estimate:
        """For each player, on Elo's scale. Partners share their side's gap, as their ratings add up."""
        shares = self.ahead.value, self.ahead.low, self.ahead.high
        return Estimate(*(_elo(share) / len(self.names) for share in shares))


class Tally:
    def __init__(self, sides: Sequence[Names]) -> None:
        self.matches = 0
        self.efforts = {name: Effort() for names in sides for name in names}
        self._sides = sides
        self._wins = [0] * len(sides)
        self._shares = [Ratio() for _ in sides]
        self._points = [Ratio() for _ in sides]
        self._leads = [Ratio() for _ in sides]
        self._ahead: dict[tuple[Names, Names], Ratio] = defaultdict(Ratio)

    def add(self, outcome: Outcome) -> None:
        deal, places, scores = outcome.deal, outcome.places, outcome.scores
        for side, (place, score) in enumerate(zip(places, scores, strict=True)):
            self._wins[side] += place == 1
            self._shares[side].add(deal, place == 1)
            self._points[side].add(deal, score, outcome.hands)
            self._leads[side].add(deal, score - (sum(scores) - score) / (len(scores) - 1), outcome.hands)
        for (names, place), (rivals, theirs) in permutations(zip(self._sides, places, strict=True), 2):
            if self._sides.index(names) < self._sides.index(rivals):
                self._ahead[names, rivals].add(deal, 0.5 if place == theirs else place < theirs)
        for name, effort in outcome.efforts.items():
            self.efforts[name].add(effort)
        self.matches += 1

    def standings(self) -> list[SideTally]:
        if not self.matches:
            return []
        figures = zip(self._sides, self._wins, self._shares, self._points, self._leads, strict=True)
        return [
            SideTally(side, names, wins, share.share(), points.mean(), lead.mean())
            for side, (names, wins, share, points, lead) in enumerate(figures)
        ]

    def comparisons(self) -> list[Comparison]:
        """Every two different kinds of side, in the order of the line-up."""
        return [Comparison(names, rivals, ahead.share()) for (names, rivals), ahead in self._ahead.items()]


def _elo(share: float) -> float:
    if 0 < share < 1:
        return 400 * log10(share / (1 - share))
    return inf if share else -inf
