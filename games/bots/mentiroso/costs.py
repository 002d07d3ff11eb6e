"""What a move costs, in the chance of winning the hand, beside the mix of moves that `expert` makes.

The mix is the yardstick because the judge errs by a few points: the best of its hundreds of prices is mostly
the luckiest.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from random import Random

from common.types import Json
from games.bots.mentiroso.appraisal import Appraisal
from games.bots.mentiroso.memory import JOKER, KINDS, kind_of

#: A smaller cost could be the judge's own error.
MISTAKE = 0.05
#: A move with less of the mix than this is recommended only for want of another.
_USUAL = 0.1


class Costs:
    """Of the view's seat's turn. They depend on nothing else, so reviews, retries and puzzles agree."""

    def __init__(self, view: Json, log: list[Json]) -> None:
        self.appraisal = Appraisal(view, log)
        memory = self.appraisal.memory
        known = (
            memory.hand,
            memory.in_play,
            memory.least,
            memory.most,
            memory.likely,
            memory.lacks,
            memory.laid,
        )
        self._ranks = [
            (kind == JOKER, b"".join(each[..., kind].tobytes() for each in known)) for kind in range(KINDS)
        ]
        #: From the likeliest down.
        self.mix, self._shares = zip(*self.appraisal.mix(Random(0)), strict=True)
        self._chances = self.appraisal.chances(self.mix)
        self._mean = sum(share * chance for share, chance in zip(self._shares, self._chances, strict=True))

    def of(self, moves: Sequence[Json]) -> list[float]:
        """Never below 0, and 0 for a move of the mix."""
        likenesses = list(map(self.likeness, moves))
        costs = dict.fromkeys(map(self.likeness, self.mix), 0.0)
        if others := {like: move for like, move in zip(likenesses, moves, strict=True) if like not in costs}:
            chances = self.appraisal.chances(list(others.values()))
            costs |= {
                like: round(max(0, self._mean - each), 3) for like, each in zip(others, chances, strict=True)
            }
        return [costs[like] for like in likenesses]

    def instead_of(self, mistake: Json) -> Json:
        """A move of the mix that does clearly better, and changes as little as it can."""
        [cost] = self.of([mistake])
        enough = min(self._mean - cost + MISTAKE, max(self._chances))

        def merit(at: int) -> tuple[bool | float, ...]:
            move, share = self.mix[at], self._shares[at]
            same_number = len(move.get("cards", ())) == len(mistake.get("cards", ()))
            same_claim = move.get("claim") == mistake.get("claim")
            return self._chances[at] >= enough, share >= _USUAL, same_claim, same_number, share

        better: Json = self.mix[max(range(len(self.mix)), key=merit)]
        return better

    def likeness(self, move: Json) -> Hashable:
        """The same for moves that differ only in suits, or by swapping ranks of which the same is known."""
        if move["type"] == "challenge":
            return ()
        claim, played = move["claim"] - 1, Counter(map(kind_of, move["cards"]))
        cards = sorted((kind == claim, self._ranks[kind], times) for kind, times in played.items())
        return self._ranks[claim], *cards
