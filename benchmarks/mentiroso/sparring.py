"""The family of simple players that the networks train against. Most draw every trait by itself."""

import numpy as np

from benchmarks.mentiroso.compiled import Record, inner
from games.bots.mentiroso.memory import CAUGHT, JOKER, KINDS, Array, Memory, count_ranks, count_true
from games.rules.mentiroso.claims import MAX_CARDS

#: Each is the share of the styles that heed a cue, and how strongly it strikes one now, from 0 to 1.
Cues = tuple[tuple[float, float], ...]

# For the size of a lie.
ANY_SIZE, AS_THE_LAST, AS_ITS_TRUTH = 0, -1, -2
# For the rank to lead, or to lie with.
SMALLEST, ANY_RANK, LARGEST, A_PAIR = -1, 0, 1, 2
#: Each trait's values, which are equally likely.
TRAITS = {
    # How often it challenges on a hunch, and for want of a true card once the pile has so many.
    "hunch": [0] * 10
    + [0.04, 0.05]
    + [0.08] * 6
    + [0.1, 0.1, 0.12, 0.15, 0.15, 0.2, 0.2, 0.3, 0.3, 0.4, 0.55, 1],
    "calls_lacking": [0] * 11 + [0.15, 0.25, 0.3, 0.4, 0.5, 0.5, 0.6, 0.7, 0.8, 0.9, 0.9, 1],
    "lacking_from": [0] * 8 + [3, 4, 4, 5],
    # It challenges what its own hand disproves, and won't risk so large a pile on less.
    "looks": [0, 1, 1, 1, 1],
    "fears_pile": [99] * 45 + [4, 5, 7],
    # How often it acts on a suspicion or a temptation, and where its cues begin.
    "suspects": [0.6, 0.7, 0.8, 0.9, 0.9, 1, 1, 1],
    "yields": [0.5, 0.6, 0.6, 0.7, 0.7, 0.8, 1],
    "few_cards": [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5],
    "big_pile": [4, 5, 5, 5, 6, 6, 7, 8],
    "too_many": [0, 0, 0, 1, 2],
    # It remembers where cards went, and doubts a claim of so many times what was likely.
    "too_likely": [0] * 24 + [1.2, 2, 3, 99, 99],
    # How tempted it is with no cue. When it yields, it may keep its true cards.
    "lies": [0] * 15 + [0.2, 0.3, 0.3, 0.3, 0.4, 0.4, 0.5, 0.6, 0.7, 0.8, 1, 1.5],
    "hoards": [0, 0, 0, 0.5, 1, 1, 1, 1, 1],
    # The false cards of a lie by choice, and of a forced one.
    "bluff_size": [1, 1, 1, 1, 2, 2, 2, 2, 3, ANY_SIZE, ANY_SIZE, ANY_SIZE, AS_ITS_TRUTH],
    "stuck_size": [1] * 22 + [2, 2, 2, 3, ANY_SIZE, ANY_SIZE, ANY_SIZE, AS_THE_LAST],
    "wildest": [2, 3],
    # It claims no more than it could have, sheds so many true cards at a time, and keeps so many back.
    "plausible": [0] * 11 + [1],
    "sheds": [3] * 15 + [1, 1, 2],
    "reserves": [0] * 15 + [1],
    "saves_jokers": [0, 1, 1],
    # What it likes to lead and to lie with, and how often it leads any rank that it holds, or that it lacks.
    "leads": [SMALLEST] * 2 + [ANY_RANK] * 3 + [A_PAIR] + [LARGEST] * 8,
    "junk": [SMALLEST] * 14 + [ANY_RANK, ANY_RANK, ANY_RANK, LARGEST],
    "varies": [0, 0, 0, 0, 0.3],
    "feints": [0] * 20 + [0.1, 0.25, 0.4],
    # The share of its moves that are made at random.
    "whims": [0] * 50 + [0.03, 0.1, 0.3, 1],
}
#: The share that keep their best rank for the finish, and heed the first suspicion: that a player is nearly
#: out. Beating them takes another way of playing, which is not learnt where they are rare.
_FINISHERS = 0.2
STYLE = np.dtype(
    [
        *((name, np.float32) for name in TRAITS),
        # From 0 to 1. They settle which of the suspicions it heeds, and which one of the temptations.
        ("deafness", np.float32, 24),
        ("weakness", np.float32),
    ]
)


@inner
def _suspicions(style: Record, memory: Memory) -> Cues:
    last, count, pile, sizes = memory.previous, memory.last_count, memory.pile, memory.sizes[: memory.seats]
    elsewhere = count_true(memory.in_play, memory.claim) - memory.held
    record = (memory.times[last, CAUGHT] + 1 / 2) / (memory.occasions[last, CAUGHT] + 2)
    return (
        (0.32, 1.0 * (sizes[last] <= style.few_cards)),
        (0.03, 0.6 * (sizes[last] == sizes.min())),
        (0.12, 1.0 * (count == MAX_CARDS)),
        (0.08, (count - 1) / 2),
        (0.04, 0.7 * (count > 1)),
        (0.1, 1.0 * (pile >= style.big_pile)),
        (0.08, min(pile / 13, 1.0)),
        (0.05, 0.5 * (pile < style.big_pile - 1)),
        (0.17, 1.0 * (pile - memory.claimed[0] > elsewhere + style.too_many)),
        (0.06, 0.7 * (memory.held > 1)),
        (0.06, 1.0 * (count >= elsewhere)),
        (0.05, 1.0 * (memory.claimed[last] > count)),
        (0.01, 0.5 * (memory.plays > 1)),
        (0.02, 1.0 * (memory.plays > 2)),
        (0.07, 0.7 * (memory.streak[last] < 0)),
        (0.06, record),
        (0.04, 0.6 * (memory.sore[0] > 1)),
        (0.01, 0.4 * (memory.sore[0] < 2)),
        (0.02, 0.5 * (sizes[0] == sizes.max())),
        (0.02, 0.5 * (sizes[0] > sizes.min() + style.big_pile)),
    )


@inner
def _temptations(style: Record, memory: Memory) -> Cues:
    size, held, fewest = memory.sizes[0], memory.held, memory.sizes[: memory.seats].min()
    return (
        (0.54, 1.0 * style.lies),
        (0.1, 1.0 * (memory.pile < style.big_pile - 1)),
        (0.04, 1.0 * (memory.claimed[0] == 0)),
        (0.04, 1.0 * (memory.plays == 0)),
        (0.02, 1.0 * (memory.plays > 0)),
        (0.02, 1.0 * (held < 2 and memory.pile < style.big_pile)),
        (0.01, 1.0 * (count_ranks(memory.hand) > count_ranks(memory.hand, 2))),
        (0.06, 1.0 * (size > fewest + style.few_cards + 2)),
        (0.02, 1.0 * (size > 6)),
        (0.02, 1.0 * (size <= 5)),
        (0.06, 1.0 * (held > 0 and size - held <= max(style.bluff_size, 2))),
        (0.03, 0.7 * (memory.streak[0] >= 0)),
        (0.03, 1.0 * (memory.streak[0] > 0)),
        (0.01, 1.0 * (memory.sore[0] > 1)),
    )


def draw_styles(count: int, rng: np.random.Generator) -> Array:
    styles = np.zeros(count, STYLE)
    for name, values in TRAITS.items():
        styles[name] = rng.choice(values, count)
    for name in ("deafness", "weakness"):
        styles[name] = rng.random(styles[name].shape)
    finishers = rng.random(count) < _FINISHERS
    styles["leads"][finishers], styles["deafness"][finishers, 0] = SMALLEST, 0
    return styles


@inner
def move_in_style(style: Record, memory: Memory, rng: np.random.Generator) -> tuple[int, Array]:
    """The claim and the cards by kind, of which a challenge has none."""
    whim, cards = rng.random() < style.whims, np.zeros(KINDS, np.int16)
    if memory.goes_out:
        return memory.honest_claim, memory.hand.copy()
    if memory.plays and (memory.sizes[0] == 1 or rng.random() < (0.3 if whim else _doubt(style, memory))):
        return memory.claim, cards
    claim = memory.claim if memory.plays else _lead(style, memory, whim, rng)
    lying = rng.random() < (0.8 if whim else _temptation(style, memory) * style.yields)
    held, jokers, most = memory.hand[claim], memory.hand[JOKER], min(MAX_CARDS, memory.sizes[0] - 1)
    junk = memory.sizes[0] - held - jokers
    if not (lying and junk and rng.random() < style.hoards):
        room = min(int(style.sheds), most, MAX_CARDS - lying)
        cards[claim] = min(held - (held > 1) * int(style.reserves), room)
        cards[JOKER] = min(jokers, int(held == 0) if style.saves_jokers else room - cards[claim])
    true = count_true(cards, claim)
    if lying or not true:
        size = _size_of_lie(style, memory, claim, style.bluff_size if lying else style.stuck_size, rng)
        if style.plausible:
            most = min(most, max(held + jokers + memory.laid[0, claim], 1))
        for _ in range(min(size, most - true, junk)):
            cards[_favourite(memory.hand, cards, claim, ANY_RANK if whim else int(style.junk), rng)] += 1
    return claim, cards


@inner
def _doubt(style: Record, memory: Memory) -> float:
    """The chance that it challenges."""
    if style.looks and memory.last_count > count_true(memory.in_play, memory.claim) - memory.held:
        return 1.0
    if memory.pile >= style.fears_pile:
        return 0.0
    lacking = memory.held == 0 and memory.pile >= style.lacking_from
    believes = 1.0 - max(style.hunch, style.calls_lacking * lacking)
    for at, (share, cue) in enumerate(_suspicions(style, memory)):
        believes *= 1 - (style.deafness[at] < share) * cue * style.suspects
    if style.too_likely:
        likely = count_true(memory.likely[memory.previous], memory.claim)
        if memory.spare < 0 or memory.claimed[memory.previous] > style.too_likely * likely:
            believes *= 1 - style.suspects
    return 1 - believes


@inner
def _temptation(style: Record, memory: Memory) -> float:
    shares = 0.0
    for share, cue in _temptations(style, memory):
        shares += share
        if style.weakness < shares:
            return cue
    return 0.0


@inner
def _lead(style: Record, memory: Memory, whim: bool, rng: np.random.Generator) -> int:
    none = np.zeros(KINDS, np.int16)
    feints = rng.random() < (0.5 if whim else style.feints) or not count_ranks(memory.hand)
    if feints and count_ranks(memory.in_play):
        return _favourite(memory.in_play, memory.hand, JOKER, LARGEST, rng)
    taste = ANY_RANK if whim or rng.random() < style.varies else int(style.leads)
    return _favourite(memory.hand, none, JOKER, taste, rng)


@inner
def _size_of_lie(style: Record, memory: Memory, claim: int, size: float, rng: np.random.Generator) -> int:
    if size == ANY_SIZE:
        return 1 + int(rng.random() * style.wildest)
    return max(1, memory.last_count if size == AS_THE_LAST else memory.hand[claim] if size < 0 else int(size))


@inner
def _favourite(cards: Array, used: Array, besides: int, taste: int, rng: np.random.Generator) -> int:
    """Among the ranks that have any left."""
    favourite, best = 0, -np.inf
    for rank in range(JOKER):
        left = cards[rank] - used[rank]
        if left > 0 and rank != besides:
            liking = (left + 9 * (left == 2) if taste == A_PAIR else taste * left) + rng.random()
            if liking > best:
                favourite, best = rank, liking
    return favourite
