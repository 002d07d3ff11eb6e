"""The family of simple players that the networks train against. Each match draws every trait afresh.

They speak as the player network does, through outputs that leave `choose` no doubt.
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from games.bots.mentiroso.memory import CALLS, CAUGHT, JOKER, NEAR_WINNING, Array, Memory, count_true
from games.bots.mentiroso.policy import ANSWER, FALSE_RUNS, OUTPUTS, SHAPE_RUNS, SHAPES, WINS
from games.rules.mentiroso.claims import MAX_CARDS

NEVER = 99
#: What can put a style in another mood.
CUES: list[Callable[[Memory], Array]] = [
    lambda memory: memory.claimed.sum(axis=1) <= 3,
    lambda memory: memory.claimed.sum(axis=1) > 5,
    lambda memory: memory.plays <= 1,
    lambda memory: memory.last_count > 1,
    lambda memory: count_true(memory.hand, memory.claim) > 1,
    lambda memory: memory.sizes[:, 0] <= 5,
    lambda memory: memory.sizes[:, 0] > memory.sizes[:, 1:].max(axis=1),
    lambda memory: memory.sizes[:, -1] <= NEAR_WINNING,
    lambda memory: memory.sore[:, 0] > 1,
    lambda memory: memory.streak[:, 0] > 0,
    lambda memory: memory.streak[:, 0] < 0,
    lambda memory: memory.streak[:, -1] < 0,
    lambda memory: 3 * memory.times[:, -1, CAUGHT] > memory.occasions[:, -1, CAUGHT],
    lambda memory: 2 * memory.times[:, 1, CALLS.start] > memory.occasions[:, 1, CALLS.start],
]
#: Each trait's values, which are equally likely.
TRAITS = {
    # How often it challenges while it holds a true card, and while it holds none.
    "calls_holding": [0] * 10 + [0.05, 0.1, 0.1, 0.2, 0.3, 0.5, 1, 1],
    "calls_lacking": [0, 0, 0, 0.2, 0.3, 0.5, 0.5, 0.8, 1, 1, 1, 1],
    # It also challenges a lie that it can prove, or that its own cards show, or more claims than cards,
    "tracks": [0, 0, 1],
    "looks": [0, 1],
    "counts": [0, 0, 0, 1],
    # or a claim of so many cards, or of so many times what the player is likely to have,
    "calls_count": [NEVER] * 12 + [2, 3, 3],
    "calls_share": [NEVER] * 15 + [1.2, 1.5, 2, 3],
    # or a player who is down to so many cards, or a round of so many plays. It won't risk so large a pile.
    "calls_size": [0] * 16 + [1, 2, 3, 4, 6],
    "calls_plays": [NEVER] * 24 + [2, 3, 4],
    "fears_pile": [NEVER] * 24 + [3, 4, 6, 8],
    # How often it lies by choice, and then keeps its true cards, or leads a rank that it lacks.
    "lies": [0, 0, 0, 0, 0, 0.1, 0.2, 0.2, 0.3, 0.5, 0.5, 0.8, 1],
    "lies_leading": [1, 1, 1, 1, 1, 0, 2],
    "hoards": [0, 0, 0, 0.5, 1, 1],
    "leads_unheld": [0] * 6 + [0.5, 1],
    # Which of the `CUES` changes its challenges, and by how much, and the same for its lies.
    "calls_when": list(range(len(CUES))),
    "calls_then": [0] * 6 + [-1, -0.4, 0.3, 0.3, 0.6, 1],
    "lies_when": list(range(len(CUES))),
    "lies_then": [0] * 7 + [-1, -1, 0.4, 0.7, 1],
    # The false cards of a lie, with 0 for any number, and whether it claims no more than it could have.
    "bluff_size": [1, 1, 1, 2, 2, 3, 0],
    "plausible": [0, 0, 0, 1],
    "sheds": [3] * 9 + [1, 2],
    # 1 leads or lies with its largest group, -1 with its smallest, and 0 with any.
    "leads": [-1, 0, 0, 1, 1, 1],
    "junk": [-1, -1, -1, -1, 0, 0, 1],
    # The share of its moves that are made at random.
    "whims": [0] * 16 + [0.03, 0.1, 0.3, 1],
}
STYLE = np.dtype([(name, np.float32) for name in TRAITS])

SURE = 12
_WANTED = np.array(list(product(range(MAX_CARDS + 1), repeat=3)))
#: For each shape that may be wanted, outputs that give the nearest one that is allowed.
_NEAREST = (-SURE * (abs(_WANTED[:, None] - SHAPES).sum(axis=2) + (SHAPES.sum(axis=1) == 0))).astype(
    np.float32
)
_NEAREST[0, 0] = 0


def draw_styles(count: int, rng: np.random.Generator) -> Array:
    styles = np.zeros(count, STYLE)
    for name, values in TRAITS.items():
        styles[name] = np.take(values, rng.integers(len(values), size=count))
    return styles


def wanting(true: Array, jokers: Array, false: Array) -> Array:
    """The run of outputs for a play of that shape."""
    return _NEAREST[(true * (MAX_CARDS + 1) + jokers) * (MAX_CARDS + 1) + false]


def outputs_of(style: Array, memory: Memory, order: Array, rng: np.random.Generator) -> Array:
    rows = len(order)
    ranks, leading = memory.hand[np.arange(rows)[:, None], order], memory.plays == 0
    cues = np.array([cue(memory) for cue in CUES])
    bolder, warier = (
        cues[style[f"{what}_when"].astype(int), np.arange(rows)] * style[f"{what}_then"]
        for what in ("lies", "calls")
    )
    lying = rng.random(rows) < (style["lies"] + bolder) * np.where(leading, style["lies_leading"], 1)
    wants_held = np.where(lying & (rng.random(rows) < style["leads_unheld"]), -1, 1)

    outputs = np.zeros((rows, OUTPUTS), np.float32)
    outputs[:, :SHAPE_RUNS] = SURE * (5 * wants_held[:, None] * (ranks > 0) + style["leads"][:, None] * ranks)
    shapes = _shapes(style, memory, ranks[:, 0], lying, rng)
    shapes[_challenges(style, memory, warier, rng), ANSWER] = _NEAREST[0]
    outputs[:, SHAPE_RUNS:FALSE_RUNS] = shapes.reshape(rows, -1)
    outputs[:, FALSE_RUNS:WINS] = np.tile(SURE * style["junk"][:, None] * ranks, MAX_CARDS)
    whimsical = rng.random(rows) < style["whims"]
    outputs[whimsical] = 0
    outputs[whimsical, SHAPE_RUNS + ANSWER * len(SHAPES)] = 1.5
    return outputs


def _shapes(style: Array, memory: Memory, of_claim: Array, lying: Array, rng: np.random.Generator) -> Array:
    """By row and run."""
    rows = len(style)
    held = np.tile(np.arange(ANSWER + 1, dtype=np.int8), (rows, 1))
    held[:, ANSWER] = of_claim
    believable = held + memory.hand[:, JOKER, None] + memory.laid[np.arange(rows), 0, memory.claim][:, None]
    size = np.where(style["bluff_size"] > 0, style["bluff_size"], rng.integers(1, MAX_CARDS + 1, rows))
    keeps = lying & (rng.random(rows) < style["hoards"])
    room = np.where(keeps, 0, np.minimum(style["sheds"], MAX_CARDS - lying)).astype(np.int8)[:, None]
    true = np.minimum(held, room)
    jokers = np.minimum(memory.hand[:, JOKER, None], room - true)
    limit = np.where(style["plausible"][:, None] > 0, believable.clip(1, MAX_CARDS), MAX_CARDS)
    false = np.minimum(size.astype(np.int8)[:, None], (limit - true - jokers).clip(0))
    return wanting(true, jokers, false * (lying[:, None] | (true + jokers == 0)))


def _challenges(style: Array, memory: Memory, warier: Array, rng: np.random.Generator) -> Array:
    claim, count, size = memory.claim, memory.last_count, memory.sizes[:, -1]
    held, pile = count_true(memory.hand, claim), memory.claimed.sum(axis=1)
    in_play = count_true(memory.in_play, claim)
    elsewhere = in_play - count_true(memory.most[:, 0], claim)
    usually = np.maximum(style["calls_holding"], style["calls_lacking"] * (held == 0))
    suspects = rng.random(len(style)) < usually + warier
    suspects |= (style["counts"] > 0) & (pile - memory.claimed[:, 0] > elsewhere)
    suspects |= (count >= style["calls_count"]) | (memory.plays >= style["calls_plays"])
    weighing = np.flatnonzero(style["calls_share"] < NEVER)
    likely = count_true(memory[weighing].likely[:, -1], claim[weighing])
    suspects[weighing] |= memory.claimed[weighing, -1] > style["calls_share"][weighing] * likely
    knows = ((style["tracks"] > 0) & (memory.spare < 0)) | ((style["looks"] > 0) & (held + count > in_play))
    return knows | (size <= style["calls_size"]) | (suspects & (pile < style["fears_pile"]))


def outputs_for(claim: int, cards: Array, order: Array) -> Array:
    """One row, which gives this move or the nearest that `choose` allows."""
    outputs = np.zeros(OUTPUTS, np.float32)
    outputs[:SHAPE_RUNS] = SURE * (order == claim)
    true, jokers = cards[claim], cards[JOKER]
    outputs[SHAPE_RUNS:FALSE_RUNS] = np.tile(wanting(true, jokers, cards.sum() - true - jokers), ANSWER + 1)
    outputs[FALSE_RUNS:WINS] = np.tile(SURE * cards[order], MAX_CARDS)
    return outputs
