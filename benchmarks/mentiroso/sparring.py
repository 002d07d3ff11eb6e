"""The family of simple players that the networks train against. Each match draws every trait afresh.

They speak as the player network does, through outputs that leave `choose` no doubt.
"""

from collections.abc import Callable
from itertools import product

import numpy as np

from games.bots.mentiroso.memory import CALLS, CAUGHT, JOKER, Array, Memory, count_true
from games.bots.mentiroso.policy import ANSWER, FALSE_RUNS, OUTPUTS, SHAPE_RUNS, SHAPES, WINS
from games.rules.mentiroso.claims import MAX_CARDS

#: How strongly something strikes each row's style, from 0 to 1.
Cue = Callable[[Memory, Array], Array]


def _held(memory: Memory) -> Array:
    """Its true cards, which for a leader are its largest group."""
    return np.where(memory.plays, count_true(memory.hand, memory.claim), memory.hand.max(axis=1))


def _elsewhere(memory: Memory) -> Array:
    elsewhere: Array = count_true(memory.in_play, memory.claim) - _held(memory)
    return elsewhere


def _rate(memory: Memory, seat: int, habit: int) -> Array:
    rate: Array = (memory.times[:, seat, habit] + 1 / 2) / (memory.occasions[:, seat, habit] + 2)
    return rate


def _overclaims(memory: Memory, style: Array) -> Array:
    """The last player has claimed so many times what it is likely to have."""
    over: Array = memory.claimed[:, -1] > style["too_likely"] * count_true(memory.likely[:, -1], memory.claim)
    return over


#: The reasons for a challenge, each after the share of the styles that heed it.
SUSPICIONS: list[tuple[float, Cue]] = [
    (0.3, lambda memory, style: memory.sizes[:, -1] <= style["few_cards"]),
    (0.11, lambda memory, style: memory.last_count == MAX_CARDS),
    (0.12, lambda memory, style: (memory.last_count - 1) / 2),
    (0.02, lambda memory, style: memory.last_count > 1),
    (0.1, lambda memory, style: memory.pile >= style["big_pile"]),
    (0.07, lambda memory, style: (memory.pile / 14).clip(max=1)),
    (0.06, lambda memory, style: (memory.pile < style["big_pile"] - 1) / 2),
    (0.17, lambda memory, style: memory.pile - memory.claimed[:, 0] > _elsewhere(memory) + style["too_many"]),
    (0.05, lambda memory, style: 0.8 * (_held(memory) > 1)),
    (0.05, lambda memory, style: memory.last_count >= _elsewhere(memory)),
    (0.04, lambda memory, style: memory.claimed[:, -1] > memory.last_count),
    (0.02, lambda memory, style: (memory.plays > 1) / 2),
    (0.02, lambda memory, style: memory.plays > 2),
    (0.07, lambda memory, style: 0.7 * (memory.streak[:, -1] < 0)),
    (0.05, lambda memory, style: _rate(memory, -1, CAUGHT)),
    (0.04, lambda memory, style: (memory.sore[:, 0] > 1) / 2),
    (0.03, lambda memory, style: (memory.sizes[:, 0] >= memory.sizes.max(axis=1)) / 2),
    (0.15, lambda memory, style: memory.spare < 0),
    (0.08, _overclaims),
]
#: When it is tempted to lie by choice, each after the share of the styles that are so.
TEMPTATIONS: list[tuple[float, Cue]] = [
    (0.53, lambda memory, style: style["lies"]),
    (0.09, lambda memory, style: memory.pile < style["big_pile"] - 2),
    (0.05, lambda memory, style: memory.claimed[:, 0] == 0),
    (0.02, lambda memory, style: memory.plays == 0),
    (0.03, lambda memory, style: memory.plays > 0),
    (0.02, lambda memory, style: _held(memory) < 2),
    (0.07, lambda memory, style: memory.sizes[:, 0] > memory.sizes.min(axis=1) + style["few_cards"] + 2),
    (0.02, lambda memory, style: memory.sizes[:, 0] > 6),
    (0.02, lambda memory, style: memory.sizes[:, 0] <= 5),
    (0.04, lambda memory, style: memory.sizes[:, 0] - _held(memory) <= style["bluff_size"].clip(2)),
    (0.05, lambda memory, style: 0.7 * (memory.streak[:, 0] >= 0)),
    (0.03, lambda memory, style: memory.streak[:, 0] > 0),
    (0.01, lambda memory, style: memory.sore[:, 0] > 1),
    (0.02, lambda memory, style: 1 - 2 * _rate(memory, 1, CALLS.start)),
]
#: Each trait's values, which are equally likely.
TRAITS = {
    # How often it challenges on a hunch, and for want of a true card.
    "hunch": [0] * 18 + [0.05, 0.05, 0.1, 0.1, 0.1, 0.15, 0.15, 0.2, 0.3, 0.3, 0.4, 0.5, 1],
    "calls_lacking": [0] * 9 + [0.15, 0.2, 0.3, 0.3, 0.4, 0.5, 0.5, 0.6, 0.8, 0.9, 1, 1],
    # It challenges what its own hand disproves, and won't risk so large a pile on less.
    "looks": [0, 1, 1, 1],
    "fears_pile": [99] * 45 + [4, 5, 7],
    # How often it acts on a suspicion or a temptation, and where its cues begin.
    "suspects": [0.7, 0.8, 0.85, 0.9, 1, 1],
    "yields": [0.5, 0.6, 0.7, 0.7, 0.8, 1],
    "few_cards": [1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5],
    "big_pile": [4, 5, 5, 5, 6, 6, 7, 8],
    "too_many": [0, 0, 0, 1, 2],
    "too_likely": [1.2, 1.5, 2, 3],
    # How tempted it is with no cue. When it yields, it may keep its true cards, or lead a rank that it lacks.
    "lies": [0] * 16 + [0.2, 0.3, 0.3, 0.4, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 1.5],
    "hoards": [0, 0, 0, 0.5, 1, 1, 1, 1, 1],
    "leads_unheld": [0] * 7 + [0.5, 1],
    # The false cards of a lie by choice and of a forced one, with 0 for any number up to `wildest`.
    "bluff_size": [1, 1, 1, 2, 2, 2, 3, 0, 0, 0],
    "stuck_size": [1] * 11 + [2, 2, 3, 0, 0],
    "wildest": [2, 3],
    # It claims no more than it could have, and sheds so many true cards at a time.
    "plausible": [0] * 11 + [1],
    "sheds": [3] * 13 + [1, 1, 2],
    # 1 leads or lies with its largest group, -1 with its smallest, and 0 with any.
    "leads": [-1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1],
    "junk": [-1] * 12 + [0, 0, 0, 1],
    # The share of its moves that are made at random.
    "whims": [0] * 44 + [0.03, 0.1, 0.3, 1],
}
STYLE = np.dtype(
    [*((name, np.float32) for name in TRAITS), ("heeds", bool, len(SUSPICIONS)), ("temptation", np.int8)]
)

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
    styles["heeds"] = rng.random((count, len(SUSPICIONS))) < [share for share, _ in SUSPICIONS]
    styles["temptation"] = rng.choice(len(TEMPTATIONS), count, p=[share for share, _ in TEMPTATIONS])
    return styles


def wanting(true: Array, jokers: Array, false: Array) -> Array:
    """The run of outputs for a play of that shape."""
    return _NEAREST[(true * (MAX_CARDS + 1) + jokers) * (MAX_CARDS + 1) + false]


def outputs_of(style: Array, memory: Memory, order: Array, rng: np.random.Generator) -> Array:
    rows = len(order)
    ranks = memory.hand[np.arange(rows)[:, None], order]
    tempted = np.array([cue(memory, style) for _, cue in TEMPTATIONS])[style["temptation"], np.arange(rows)]
    lying = rng.random(rows) < tempted * style["yields"]
    wants_held = np.where(lying & (rng.random(rows) < style["leads_unheld"]), -1, 1)

    outputs = np.zeros((rows, OUTPUTS), np.float32)
    outputs[:, :SHAPE_RUNS] = SURE * (5 * wants_held[:, None] * (ranks > 0) + style["leads"][:, None] * ranks)
    shapes = _shapes(style, memory, ranks[:, 0], lying, rng)
    shapes[_challenges(style, memory, rng), ANSWER] = _NEAREST[0]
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
    size = np.where(lying, style["bluff_size"], style["stuck_size"])
    size = np.where(size > 0, size, 1 + rng.random(rows) * style["wildest"])
    keeps = lying & (rng.random(rows) < style["hoards"])
    room = np.where(keeps, 0, np.minimum(style["sheds"], MAX_CARDS - lying)).astype(np.int8)[:, None]
    true = np.minimum(held, room)
    jokers = np.minimum(memory.hand[:, JOKER, None], room - true)
    limit = np.where(style["plausible"][:, None] > 0, believable.clip(1, MAX_CARDS), MAX_CARDS)
    false = np.minimum(size.astype(np.int8)[:, None], (limit - true - jokers).clip(0))
    return wanting(true, jokers, false * (lying[:, None] | (true + jokers == 0)))


def _challenges(style: Array, memory: Memory, rng: np.random.Generator) -> Array:
    cues = np.array([cue(memory, style) for _, cue in SUSPICIONS], np.float32) * style["heeds"].T
    usually = np.maximum(style["hunch"], style["calls_lacking"] * (_held(memory) == 0))
    believes = (1 - usually) * (1 - cues * style["suspects"]).prod(axis=0)
    suspects = (rng.random(len(style)) >= believes) & (memory.pile < style["fears_pile"])
    challenges: Array = suspects | ((style["looks"] > 0) & (memory.last_count > _elsewhere(memory)))
    return challenges


def outputs_for(claim: int, cards: Array, order: Array) -> Array:
    """One row, which gives this move or the nearest that `choose` allows."""
    outputs = np.zeros(OUTPUTS, np.float32)
    outputs[:SHAPE_RUNS] = SURE * (order == claim)
    true, jokers = cards[claim], cards[JOKER]
    outputs[SHAPE_RUNS:FALSE_RUNS] = np.tile(wanting(true, jokers, cards.sum() - true - jokers), ANSWER + 1)
    outputs[FALSE_RUNS:WINS] = np.tile(SURE * cards[order], MAX_CARDS)
    return outputs
