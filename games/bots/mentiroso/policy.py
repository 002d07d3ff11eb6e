"""Turns the player network's outputs into moves, drawn at random in the mix that it has learnt.

A move is five picks: the rank to lead, the shape of the play, and up to three false cards. Each pick is among
a run of the outputs, and one that doesn't arise has a single choice.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from games.bots.mentiroso.memory import JOKER, KINDS, Array, Memory
from games.rules.cards import SUITS
from games.rules.mentiroso.claims import MAX_CARDS

#: A play's cards of the claimed rank, jokers and false cards. The first has none, and is the challenge.
SHAPES = np.array(
    [each for each in product(range(MAX_CARDS + 1), repeat=3) if sum(each) <= MAX_CARDS], np.int8
)
#: A leader has a run of shapes for each number that it may hold of its rank. This last one is for answers.
ANSWER = len(SUITS) + 1
# Where the runs start. False cards have one for each number of them in the play.
LEAD_RUN = 0
SHAPE_RUNS = LEAD_RUN + JOKER
FALSE_RUNS = SHAPE_RUNS + (ANSWER + 1) * len(SHAPES)
# Two more outputs help it to learn: the odds that it wins the hand, and that the last play is a lie.
WINS = FALSE_RUNS + MAX_CARDS * JOKER
LIED = WINS + 1
OUTPUTS = LIED + 1

#: A bot makes no pick that is less likely than this. Training needs them, in order to explore.
RAREST_PICK = 0.04
#: Sums with numbers too near to 0 are slow.
_LEAST_LOGIT = -25
_SIZES = SHAPES.sum(axis=1, dtype=np.int8)


class Pick(NamedTuple):
    #: The run's first output.
    start: Array
    allowed: Array
    taken: Array

    def chances(self, outputs: Array) -> Array:
        return _chances(outputs, self.start, self.allowed)


class Moves(NamedTuple):
    claim: Array
    #: By kind. A challenge has none.
    cards: Array
    picks: list[Pick]


def choose(
    outputs: Array,
    memory: Memory,
    order: Array,
    rng: np.random.Generator,
    rarest: float | Array = 0,
    *,
    saves_jokers: bool | Array = False,
) -> Moves:
    """It always goes out if it can, and never lies with its last cards, which would be turned up."""
    rows, picks = np.arange(len(order)), []

    def pick(start: Array, allowed: Array) -> Array:
        allowed[:, 0] |= ~allowed.any(axis=1)
        chances = _chances(outputs, start, allowed)
        ends = (chances * (chances >= rarest)).cumsum(axis=1)
        picks.append(Pick(start, allowed, (ends > ends[:, -1:] * rng.random((len(ends), 1))).argmax(axis=1)))
        return picks[-1].taken

    ranks = memory.hand[rows[:, None], order]
    jokers, size, leading = memory.hand[:, JOKER], memory.sizes[:, 0], memory.plays == 0
    goes_out = memory.goes_out
    place = pick(
        0 * rows + LEAD_RUN, (memory.in_pack[rows[:, None], order] > 0) & (leading & ~goes_out)[:, None]
    )
    claim, true = order[rows, place], ranks[rows, place]
    ranks[rows, place] = 0

    spare = np.where(saves_jokers & ~goes_out, 0, jokers)
    allowed = (SHAPES[:, 0] <= true[:, None]) & (SHAPES[:, 1] <= spare[:, None])
    allowed &= SHAPES[:, 2] <= (size - true - jokers)[:, None]
    allowed &= np.where(goes_out[:, None], size[:, None] == _SIZES, size[:, None] > _SIZES)
    allowed[:, 0] &= ~leading
    shape = SHAPES[pick(SHAPE_RUNS + len(SHAPES) * np.where(leading, true, ANSWER).astype(int), allowed)]
    cards = np.zeros((len(rows), KINDS), np.int8)
    cards[rows, claim], cards[:, JOKER], false = shape.T

    for picked in range(MAX_CARDS):
        wanted = false > picked
        place = pick(FALSE_RUNS + JOKER * (false.clip(1).astype(int) - 1), (ranks > 0) & wanted[:, None])
        ranks[rows, place] -= wanted
        cards[rows, order[rows, place]] += wanted
    return Moves(claim, cards, picks)


def _chances(outputs: Array, start: Array, allowed: Array) -> Array:
    runs = np.lib.stride_tricks.sliding_window_view(outputs, allowed.shape[1], axis=1)
    logits = np.where(allowed, runs[np.arange(len(start)), start], -np.inf)
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), _LEAST_LOGIT)) * allowed
    chances: Array = odds / odds.sum(axis=1, keepdims=True)
    return chances
