"""A `Memory` as the networks' inputs. Training compiles this, and any change needs them trained again."""

import numpy as np

from games.bots.mentiroso.endings import ENDING
from games.bots.mentiroso.memory import (
    CALLS,
    CAUGHT,
    CLAIMS,
    HABITS,
    JOKER,
    LIES,
    MAX_SEATS,
    Array,
    Memory,
    count_ranks,
    count_true,
)

Facts = tuple[float, ...]

#: The habits that also say how much has been seen of their kind.
_WITH_EVIDENCE = (CALLS, LIES, LIES + 1, CLAIMS + 2)


def rank_order(memory: Memory) -> Array:
    """No rank is better than another, so the networks know them by their place in this order alone.

    First comes the claim, then the ranks held from the fewest cards up, and then the rest.
    """
    keys = np.empty(JOKER, np.int64)
    for rank in range(JOKER):
        group = memory.hand[rank] or 5 + int(memory.in_play[rank] == 0) + int(memory.in_pack[rank] == 0)
        place = 64 * group + round(7 * memory.likely[1, rank])
        keys[rank] = 0 if memory.plays and rank == memory.claim else JOKER * place + rank
    return keys.argsort()


def features(memory: Memory) -> Array:
    inputs = np.empty(INPUTS, np.float32)
    write_features(memory, rank_order(memory), inputs)
    return inputs


def write_features(memory: Memory, order: Array, inputs: Array) -> int:
    """Returns how many there are."""
    rivals, at = _rivals(memory), 0
    for rank in order:
        at = put(inputs, at, _of_rank(memory, rank))
    start, at = at, put(inputs, at, _of_pile(memory))
    at = put(inputs, at, _of_claim(memory))
    for seat in rivals:
        at = put(inputs, at, _of_rivals_claim(memory, seat))
    for of_claim in range(start, at):
        inputs[of_claim] *= memory.plays > 0
    at = put(inputs, at, _of_hand(memory))
    for seat in (0, *rivals):
        at = put(inputs, at, _of_seat(memory, seat))
    for seat in rivals[:2]:
        at = _write_habits(memory.occasions[seat], memory.times[seat], inputs, at)
    return _write_habits(_of_all_rivals(memory.occasions), _of_all_rivals(memory.times), inputs, at)


def put(inputs: Array, at: int, facts: Facts) -> int:
    inputs[at : at + len(facts)] = facts
    return at + len(facts)


def _rivals(memory: Memory) -> tuple[int, int, int, int]:
    """The next player, the one before, and their outer neighbours. A small table's last seat is empty."""
    nobody = MAX_SEATS - 1
    return 1, memory.previous, 2 if memory.seats > 3 else nobody, 3 if memory.seats > 4 else nobody


def _of_rank(memory: Memory, rank: int) -> Facts:
    after, before, second, _ = _rivals(memory)
    return (
        memory.hand[rank] / 2,
        memory.hand[rank] == 1,
        memory.in_play[rank] == 0,
        memory.laid[0, rank] / 2,
        memory.least[after, rank] / 2,
        memory.most[after, rank] == 0,
        memory.lacks[after, rank] / 2,
        memory.likely[after, rank] / 2,
        memory.likely[before, rank] / 2,
        memory.likely[second, rank] / 2,
    )


def _of_pile(memory: Memory) -> Facts:
    last, spare, mine = memory.last_count, memory.spare, memory.last_seat == 0
    return (
        True, memory.plays == 1, memory.plays >= memory.seats, memory.plays > memory.seats,
        memory.pile / 6, memory.pile > 3, memory.pile > 4, memory.pile > 6,
        last == 1, last == 2, last == 3,
        spare / 2, not mine and spare < 0, not mine and spare == 0, not mine and memory.is_surely_true,
        mine, memory.bluffed, mine and last > count_true(memory.most[0], memory.claim),
        min(memory.claimed[0], 8) / 2, memory.laid[0, JOKER] / 2,
    )  # fmt: skip


def _of_claim(memory: Memory) -> Facts:
    claim = memory.claim
    held, had = count_true(memory.hand, claim), count_true(memory.most[0], claim)
    in_play = count_true(memory.in_play, claim)
    unclaimed = in_play - had - (memory.pile - memory.claimed[0])
    return (
        held > 0, held > 1, held > 2,
        had / 2, had > 0, had > 1, had > 2,
        in_play / 2, max(unclaimed, -6) / 2, unclaimed < 0,
        count_true(memory.least[memory.previous], claim) >= memory.claimed[memory.previous],
        count_true(memory.least[1], claim) > memory.claimed[1],
        count_true(memory.least[1], claim) >= memory.sizes[1],
        count_true(memory.most[1], claim) >= memory.sizes[1],
    )  # fmt: skip


def _of_rivals_claim(memory: Memory, seat: int) -> Facts:
    claim, claimed = memory.claim, memory.claimed[seat]
    likely = count_true(memory.likely[seat], claim)
    return (
        count_true(memory.least[seat], claim) / 2, count_true(memory.most[seat], claim) / 2,
        likely / 2, min(likely, 1), max(likely - claimed, -3) / 2,
        memory.lacks[seat, claim] / 2, min(claimed, 8) / 2,
    )  # fmt: skip


def _of_hand(memory: Memory) -> Facts:
    ranks, rest = count_ranks(memory.hand), memory.sizes[0] - memory.held
    return (
        ranks / 4, ranks <= 1, ranks <= 2, ranks <= 3, ranks <= 4, ranks <= 5,
        count_ranks(memory.hand, 2) / 2, count_ranks(memory.hand, 3) / 2, count_ranks(memory.in_play) / 6,
        rest <= 1, rest <= 2, rest <= 3, rest <= 5, rest <= 8,
        memory.seats == 2, memory.seats == 3, memory.seats == 4, memory.seats == 5,
        memory.in_play[JOKER] / 4, memory.conceded > ENDING,
        _rate(memory.occasions[0, CAUGHT], memory.times[0, CAUGHT]),
    )  # fmt: skip


def _of_seat(memory: Memory, seat: int) -> Facts:
    size, ranks = memory.sizes[seat], 0.0
    for rank in range(JOKER):
        ranks += min(memory.likely[seat, rank], 1)
    return (
        size / 10, size == 1, 0 < size <= 2, 0 < size <= 3, 0 < size <= 5, 0 < size <= 8,
        ranks / 4, memory.least[seat].sum() / 10,
        memory.least[seat, JOKER] / 2, memory.likely[seat, JOKER] / 2,
        memory.streak[seat] / 2, memory.sore[seat] / 2,
    )  # fmt: skip


def _write_habits(occasions: Array, times: Array, inputs: Array, at: int) -> int:
    for habit in range(HABITS):
        inputs[at + habit] = _rate(occasions[habit], times[habit])
    for place, habit in enumerate(_WITH_EVIDENCE, at + HABITS):
        inputs[place] = occasions[habit] / (occasions[habit] + 6)
    return at + HABITS + len(_WITH_EVIDENCE)


def _of_all_rivals(by_seat: Array) -> Array:
    pooled: Array = by_seat[1] + by_seat[2] + by_seat[3] + by_seat[4]
    return pooled


def _rate(occasions: int, times: int) -> float:
    """It starts at 0, and goes from -1 for never to 1 for always."""
    return (2 * times - occasions) / (occasions + 2)


INPUTS: int = write_features(Memory(2), np.arange(JOKER), np.empty(1000))
