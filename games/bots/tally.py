"""How each side has fared over a run of simulated matches."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.game import Json


@dataclass(frozen=True, slots=True)
class Standing:
    side: int
    names: list[str]
    wins: int
    share: float
    mean_score: float


class Tally:
    def __init__(self, sides: Sequence[Sequence[int]], names: Sequence[str]) -> None:
        self.matches = 0
        self._names = [[names[seat] for seat in side] for side in sides]
        self._wins = [0] * len(sides)
        self._scores = [0] * len(sides)

    def add(self, result: Json) -> None:
        self.matches += 1
        for side, (place, score) in enumerate(zip(result["places"], result["scores"], strict=True)):
            self._wins[side] += place == 1
            self._scores[side] += score

    def standings(self) -> list[Standing]:
        if not self.matches:
            return []
        return [
            Standing(side, names, wins, wins / self.matches, score / self.matches)
            for side, (names, wins, score) in enumerate(
                zip(self._names, self._wins, self._scores, strict=True)
            )
        ]
