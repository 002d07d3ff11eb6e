"""Turns the player network's outputs into a move, drawn at random in the mix that it has learnt.

A move is up to five picks: the rank to lead, the shape of the play, and each false card. Each pick is among a
run of the outputs. Training compiles this.
"""

from itertools import product
from math import exp

import numpy as np

from games.bots.mentiroso.memory import JOKER, KINDS, QUARTET, Array, Memory, count_ranks
from games.rules.mentiroso.claims import MAX_CARDS

#: A play's cards of the claimed rank, jokers and false cards. The first has none, and is the challenge.
SHAPES = np.array([each for each in product(range(MAX_CARDS + 1), repeat=3) if sum(each) <= MAX_CARDS])
_A_JOKER = SHAPES.tolist().index([0, 1, 0])
#: A leader has a run of shapes for each number that it may hold of its rank. This last one is for answers.
ANSWER = QUARTET + 1
# Where the runs start. False cards have one for each number of them in the play.
LEAD_RUN = 0
SHAPE_RUNS = LEAD_RUN + JOKER
FALSE_RUNS = SHAPE_RUNS + (ANSWER + 1) * len(SHAPES)
# Two more outputs help it to learn: the odds that it wins the hand, and that the last play is a lie.
WINS = FALSE_RUNS + MAX_CARDS * JOKER
LIED = WINS + 1
OUTPUTS = LIED + 1
#: A move's picks are noted in an array of this shape. Each has its run's start, a bit for each choice that
#: was allowed, and the choice. One that doesn't arise is all 0.
PICKS = (2 + MAX_CARDS, 3)

#: A bot makes no pick that is less likely than this. Training needs them, in order to explore.
RAREST_PICK = 0.04
#: Sums with numbers too near to 0 are slow.
_LEAST_LOGIT = -25


def choose(
    outputs: Array,
    memory: Memory,
    order: Array,
    rng: np.random.Generator,
    rarest: float,
    saves_jokers: bool,
    picks: Array,
) -> tuple[int, Array]:
    """The claim and the cards by kind, of which a challenge has none. It always goes out if it can."""
    claim, run, cards = memory.claim, ANSWER, np.zeros(KINDS, np.int16)
    if memory.goes_out:
        return memory.honest_claim, memory.hand.copy()
    if not memory.plays:
        claim = order[_pick(outputs, LEAD_RUN, _places(order, memory.in_pack, cards), rng, rarest, picks[0])]
        run = int(memory.hand[claim])
    shapes = _shapes(memory, claim, 0 if saves_jokers else memory.hand[JOKER])
    shape = _pick(outputs, SHAPE_RUNS + run * len(SHAPES), shapes, rng, rarest, picks[1])
    false, cards[claim] = SHAPES[shape, 2], memory.hand[claim]  # for now, so that none passes for false
    for card in range(false):
        places = _places(order, memory.hand, cards)
        place = _pick(outputs, FALSE_RUNS + JOKER * (false - 1), places, rng, rarest, picks[2 + card])
        cards[order[place]] += 1
    cards[claim], cards[JOKER] = SHAPES[shape, 0], SHAPES[shape, 1]
    if _lets_rival_out(memory, cards):
        cards[:] = 0
    return claim, cards


def chances_in(outputs: Array, start: int, allowed: int) -> Array:
    """Of each choice in a run."""
    chances, top, total = np.zeros(len(SHAPES)), -np.inf, 0.0
    for choice in range(len(SHAPES)):
        if allowed >> choice & 1:
            top = max(top, outputs[start + choice])
    for choice in range(len(SHAPES)):
        if allowed >> choice & 1:
            chances[choice] = exp(max(outputs[start + choice] - top, _LEAST_LOGIT))
            total += chances[choice]
    chances /= total
    return chances


def _lets_rival_out(memory: Memory, cards: Array) -> bool:
    """The answer would leave it nothing but quartets, so a lone rival could take the pile and discard all."""
    if memory.seats > 2 or not memory.plays:
        return False
    left = memory.hand - cards
    return 0 < count_ranks(left) == count_ranks(left, QUARTET)


def _places(order: Array, counts: Array, used: Array) -> int:
    """Of the ranks that have any left."""
    places = 0
    for place in range(JOKER):
        places |= int(counts[order[place]] > used[order[place]]) << place
    return places


def _shapes(memory: Memory, claim: int, spare_jokers: int) -> int:
    """It never lies with its last cards, which would be turned up."""
    size, held = memory.sizes[0], memory.hand[claim]
    shapes, junk = int(memory.plays > 0), size - held - memory.hand[JOKER]
    for shape in range(1, len(SHAPES)):
        true, jokers, false = SHAPES[shape, 0], SHAPES[shape, 1], SHAPES[shape, 2]
        if true <= held and jokers <= spare_jokers and false <= junk and true + jokers + false < size:
            shapes |= 1 << shape
    # A leader with nothing else must spend one.
    return shapes or 1 << _A_JOKER


def _pick(
    outputs: Array, start: int, allowed: int, rng: np.random.Generator, rarest: float, note: Array
) -> int:
    chances, total, picked = chances_in(outputs, start, allowed), 0.0, 0
    for choice in range(len(chances)):
        if chances[choice] > rarest:
            total += chances[choice]
            if rng.random() * total <= chances[choice]:
                picked = choice
    note[0], note[1], note[2] = start, allowed, picked
    return picked
