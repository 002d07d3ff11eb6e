"""A `Memory` as the networks' inputs. Any change here needs them trained again."""

import numpy as np

from games.bots.mentiroso.endings import ENDING
from games.bots.mentiroso.memory import CALLS, CAUGHT, CLAIMS, JOKER, LIES, Array, Memory, count_true
from games.rules.mentiroso.claims import MAX_CARDS

#: The next player, the one before, and their outer neighbours, with the least table that has each.
_RIVALS = {1: 2, -1: 2, 2: 4, -2: 5}
#: The habits that also say how much has been seen of their kind.
_WITH_EVIDENCE = [CALLS.start, LIES.start, LIES.start + 1, CLAIMS.start + 2]
_SIZES = np.array([1, 2, 3, 5, 8], np.int8)
_COUNTS = np.arange(1, MAX_CARDS + 1, dtype=np.int8)


def rank_order(memory: Memory) -> Array:
    """No rank is better than another, so the networks know them by their place in this order alone.

    First comes the claim, then the ranks held from the fewest cards up, and then the rest.
    """
    unheld = 5 + (memory.in_play == 0).astype(np.int16) + (memory.in_pack == 0)
    place = 32 * np.where(memory.hand > 0, memory.hand, unheld) + 5 * memory.told[:, 1] + memory.most[:, 1]
    answering = np.flatnonzero(memory.plays)
    place[answering, memory.claim[answering]] = 0
    order: Array = place[:, :JOKER].argsort(axis=1, kind="stable")
    return order


def features(memory: Memory, order: Array) -> Array:
    likely = memory.likely
    by_rank = _by_kind(memory, likely)[np.arange(len(order))[:, None], order]
    counts = [*by_rank.swapaxes(0, 1), _of_round(memory).T, _of_likely_claims(memory, likely).T]
    halves = np.concatenate(counts, axis=1, dtype=np.float32) / 2
    return np.concatenate([halves, _of_sizes(memory).T, *_of_habits(memory)], axis=1, dtype=np.float32)


def _by_kind(memory: Memory, likely: Array) -> Array:
    after, before = (slice(None), 1), (slice(None), -1)
    planes = [memory.hand, 2 * (memory.hand == 1).view(np.int8), memory.in_play == 0, memory.laid[:, 0]]
    planes += [memory.least[after], memory.most[after] == 0, memory.told[after], memory.lacks[after]]
    return np.stack([*planes, likely[after], likely[before]], axis=2, dtype=np.float32)


def _of_likely_claims(memory: Memory, likely: Array) -> Array:
    """How many true cards each rival probably had at the lead, and has left if it told the truth."""
    seats, had = memory.sizes.shape[1], count_true(likely, memory.claim) * (memory.plays > 0)[:, None]
    left = (had - memory.claimed).clip(-3)
    return np.array(
        [each[:, seat % seats] * (seats >= table) for each in (had, left) for seat, table in _RIVALS.items()]
    )


def _of_round(memory: Memory) -> Array:
    seats, claim, answering = memory.sizes.shape[1], memory.claim, memory.plays > 0
    held, in_play = count_true(memory.hand, claim), count_true(memory.in_play, claim)
    least, most, told = (count_true(each, claim) for each in (memory.least, memory.most, memory.told))
    lacks, spare = memory.lacks[np.arange(len(claim)), :, claim], memory.spare
    unclaimed = in_play - most[:, 0] - memory.claimed[:, 1:].sum(axis=1, dtype=np.int8)
    counts = [memory.claimed[:, 0].clip(max=8), most[:, 0], in_play, spare, unclaimed.clip(-6)]
    for seat, table in _RIVALS.items():
        facts = (least, most, told, lacks, memory.claimed.clip(max=8))
        counts += [each[:, seat % seats] * (seats >= table) for each in facts]
    mine, last = memory.last_seat == 0, memory.last_count
    flags = [answering, memory.plays == 1, mine, memory.bluffed > 0, mine & (last > most[:, 0])]
    flags += [~mine & (spare < 0), ~mine & (spare == 0), ~mine & memory.is_surely_true, unclaimed < 0]
    flags += [least[:, -1] >= memory.claimed[:, -1], least[:, 1] > memory.claimed[:, 1]]
    flags += [least[:, 1] >= memory.sizes[:, 1], most[:, 1] >= memory.sizes[:, 1]]
    flags += [*(last == _COUNTS[:, None]), *(held >= _COUNTS[:, None]), *(most[:, 0] >= _COUNTS[:, None])]
    jokers = [each[:, JOKER] for each in (memory.hand, memory.in_play, memory.laid[:, 0])]
    jokers += [each[:, seat, JOKER] for each in (memory.least, memory.most) for seat in (1, -1)]
    of_claim = np.concatenate([np.array(counts, np.int8), 2 * np.array(flags, np.int8)]) * answering
    return np.concatenate([of_claim, jokers])


def _of_sizes(memory: Memory) -> Array:
    seats, hand = memory.sizes.shape[1], memory.hand[:, :JOKER]
    ranks, pile = np.count_nonzero(hand, axis=1), memory.pile
    facts = [pile / 6, pile > 4, ranks / 4, *(ranks <= np.arange(1, 6)[:, None])]
    facts += [np.count_nonzero(hand == group, axis=1) / 2 for group in _COUNTS]
    true = np.where(memory.plays > 0, count_true(memory.hand, memory.claim), hand.max(axis=1))
    rest = memory.sizes[:, 0] - true
    facts += [
        *(rest <= _SIZES[:, None]),
        memory.plays >= seats,
        memory.plays > seats,
        memory.conceded > ENDING,
    ]
    facts += [np.full(len(hand), seats == table) for table in range(2, 6)]
    for seat, table in {0: 2, **_RIVALS}.items():
        size = memory.sizes[:, seat % seats]
        facts += [size / 10, *(size <= _SIZES[:, None])] if seats >= table else [0 * size] * (1 + len(_SIZES))
    for seat in (1, -1):
        told = memory.told[:, seat]
        facts += [np.count_nonzero(told[:, :JOKER], axis=1) / 4, told.sum(axis=1) / 10]
    return np.array(facts, np.float32)


def _of_habits(memory: Memory) -> list[Array]:
    """Each neighbour's, and all the rivals' as one. They start at 0, and go from -1 for never to 1."""
    occasions, times = (
        np.stack([each[:, 1], each[:, -1], each[:, 1:].sum(axis=1, dtype=np.int16)], dtype=np.float32)
        for each in (memory.occasions, memory.times)
    )
    evidence = occasions[..., _WITH_EVIDENCE]
    shown, caught = memory.occasions[:, :1, CAUGHT], memory.times[:, :1, CAUGHT]
    moods = [each[:, [0, 1, -1]] / 2 for each in (memory.streak, memory.sore)]
    return [
        *(2 * times - occasions) / (occasions + 2),
        *evidence / (evidence + 6),
        (2 * caught - shown) / (shown + 2),
        *moods,
    ]
