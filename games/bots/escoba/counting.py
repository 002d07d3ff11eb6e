"""The `strong` bot, which counts the cards and weighs each gain against the likely reply."""

from collections.abc import Sequence
from heapq import nlargest
from math import comb
from random import Random

from common.types import Json
from games.bots.escoba.engine import Bits, Play, as_play, captures, each
from games.bots.escoba.knowledge import Knowledge
from games.bots.escoba.policy import CAREFUL, Policy
from games.rules.escoba.position import HAND_SIZE

#: The plays whose replies are worked out. Only a crowded table has more.
_MAX_PLAYS = 20
#: The share of a card's worth that is lost by playing it now, when it could capture later.
_THRIFT = 0.15


def strong(view: Json, log: list[Json], rng: Random) -> Json:
    moves: dict[Play, Json] = {as_play(move): move for move in view["legal"]}
    if len(moves) == 1:
        return moves.popitem()[1]
    merits = appraise(Knowledge.of(view, log), list(moves))
    best = max(merits.values())
    return moves[rng.choice([play for play, merit in merits.items() if merit == best])]


def appraise(known: Knowledge, plays: Sequence[Play]) -> dict[Play, float]:
    """The likeliest plays, each with what it gains less what the next player can expect to."""
    policy = Policy(known.worths, CAREFUL, known.unseen)
    likeliest = nlargest(_MAX_PLAYS, plays, key=lambda play: policy.merit(play[0], play[1], known.table))
    merits = {}
    for card, taken in likeliest:
        reply = _expected_reply(known, policy, known.table ^ (taken or card))
        gain = policy.gain(card, taken, known.table)
        merits[card, taken] = gain - reply - _THRIFT * policy.worth(card)
    return merits


def _expected_reply(known: Knowledge, policy: Policy, table: Bits) -> float:
    """The mean, over every hand that the next player may hold, of the most that it gains at this table."""
    gains = sorted(
        max(policy.gain(card, taken, table) for taken in captures(card, table)) for card in each(known.unseen)
    )
    held = known.hand_sizes[known.options.right_of(known.seat)] or HAND_SIZE
    # A card is the best of the hands that it makes with the cards below it.
    hands = comb(len(gains), held)
    return sum(gain * comb(below, held - 1) / hands for below, gain in enumerate(gains))
