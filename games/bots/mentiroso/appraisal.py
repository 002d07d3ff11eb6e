"""What the judge network says of a decision: the odds of a lie, and each move's chance of winning the hand.

Those chances suppose that the seat plays on as `expert` would, against rivals with the habits seen so far.
"""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from random import Random

import numpy as np

from common.types import Json
from games.bots.mentiroso.features import features
from games.bots.mentiroso.memory import Array, counted, kind_of
from games.bots.mentiroso.network import chance_of, trained
from games.bots.mentiroso.player import experts_moves
from games.bots.mentiroso.recall import recall
from games.rules.mentiroso.claims import is_true

#: The judge's outputs: the odds of the hand before a move, after a play, and after a challenge that meets
#: a lie or the truth; and the odds of a lie.
BEFORE_MOVE, AFTER_PLAY, IF_LIE, IF_TRUTH, IS_LIE = VERDICTS = range(5)

#: A lie that is less likely than this is not worth a challenge.
_HOPELESS = 0.03
#: Anybody may lie out of the blue: only a proof makes the odds 0 or 1.
_UNPROVED = (0.012, 0.998)
#: A scale and a shift for the judge's log-odds of a lie, fitted to 144 styles that include those of `CLUB`.
#: They lie less with a lead of several cards than the sparring styles do.
_LEAD_OF_SEVERAL, _OTHER_PLAY = (0.81, -0.76), (1.14, 0)
#: The judge errs by a few points, so no move is nearer than this to going out.
_SUREST = 0.95
_DRAWS = 200
#: A rough share of its chance that a nearly empty hand keeps if it gives the lead away. No bot ever does.
_WITHOUT_THE_LEAD = 0.6


@dataclass(frozen=True, slots=True)
class Doubt:
    #: That the play is a lie.
    chance: float
    #: It is certainly a lie.
    provable: bool
    #: It is certainly true, or as good as.
    hopeless: bool


def doubt(view: Json, log: list[Json]) -> Doubt:
    """The last play of the pile, as the view's seat sees it."""
    if view["seat"] is None or not view["pile"]:
        raise ValueError("Only a seated player can doubt, and only while there is a pile.")
    return Appraisal(view, log).doubt()


def is_lie(move: Json) -> bool:
    return any(not is_true(card, move["claim"]) for card in move.get("cards", ()))


def key_of(move: Json) -> tuple[int, ...]:
    """The same for plays that differ only in suits. A challenge's is empty."""
    return (move["claim"], *sorted(map(kind_of, move["cards"]))) if move["type"] == "play" else ()


class Appraisal:
    """Of the view's seat's turn to play or challenge."""

    def __init__(self, view: Json, log: list[Json]) -> None:
        self.view, self.memory = view, recall(view, log)
        self._log_odds = trained("judge")(features(self.memory))
        self._odds = chance_of(self._log_odds)

    def doubt(self) -> Doubt:
        if self.memory.last_seat == 0:
            chance = float(self.memory.bluffed)
        elif self.memory.spare < 0:
            chance = 1.0
        elif self.memory.is_surely_true:
            chance = 0.0
        else:
            leads_several = self.memory.plays == 1 and self.memory.last_count > 1
            scale, shift = _LEAD_OF_SEVERAL if leads_several else _OTHER_PLAY
            found = chance_of(scale * self._log_odds[IS_LIE] + shift)
            chance = float(np.interp(found, (0, 1), _UNPROVED))
        return Doubt(chance, provable=chance == 1, hopeless=chance < _HOPELESS)

    def chances(self, moves: Sequence[Json]) -> list[float]:
        """Of winning the hand, after each of these legal moves."""
        inputs = np.array([self._after(move) for move in moves])
        after = chance_of(trained("judge")(inputs)[:, AFTER_PLAY]).tolist()
        return [
            1.0 if self._goes_out(move) else min(self._estimate(move, chance), _SUREST)
            for move, chance in zip(moves, after, strict=True)
        ]

    def mix(self, rng: Random) -> list[tuple[Json, float]]:
        """The moves that `expert` would make, each with its share, from the likeliest down."""
        drawn = experts_moves(self.memory, self.view["hand"], rng, count=_DRAWS)
        moves = {key_of(move): move for move in drawn}
        return [(moves[key], count / _DRAWS) for key, count in Counter(map(key_of, drawn)).most_common()]

    def _after(self, move: Json) -> Array:
        """The judge's inputs once the play is made."""
        memory = deepcopy(self.memory)
        if move["type"] == "play":
            memory.played(0, move["claim"] - 1, len(move["cards"]), counted(move["cards"]))
        return features(memory)

    def _goes_out(self, move: Json) -> bool:
        return len(move.get("cards", ())) == len(self.view["hand"]) and not is_lie(move)

    def _estimate(self, move: Json, after_play: float) -> float:
        if move["type"] == "challenge":
            lie = self.doubt().chance
            return float(lie * self._odds[IF_LIE] + (1 - lie) * self._odds[IF_TRUTH])
        if len(move["cards"]) < len(self.view["hand"]):
            return after_play
        # False last cards take the pile, as a wrong challenge does. A leader only loses the lead.
        return float(
            self._odds[IF_TRUTH] if self.view["pile"] else _WITHOUT_THE_LEAD * self._odds[BEFORE_MOVE]
        )
