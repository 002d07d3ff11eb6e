"""Keeps `expert` safe at two seats, where each player knows the other's hand at every lead.

Against good play and without jokers, the lead is worth 62% with two ranks left and at most 57% with three. So
until three are left the network may play on a rival's habits. It only has to challenge before the rival could
get down to two, and to keep its jokers from the pile. From there on, each round is solved. Its leads are
`gambles` until the rival has led one or been caught lying in answer to one, and after that they are safe.
"""

import numpy as np

from games.bots.mentiroso.endings import ENDING, Hand, Round, lead_with, safe_mixes, trained_leads
from games.bots.mentiroso.equilibrium import ACTIONS, LONGEST
from games.bots.mentiroso.gambles import bold_mixes, habits_of
from games.bots.mentiroso.memory import JOKER, KINDS, QUARTET, Array, Memory, count_ranks


def is_duel(memory: Memory) -> bool:
    return memory.seats == 2


def is_guarded(memory: Memory) -> bool:
    """The move is for `guarded_move`, and not for the network. Training compiles this."""
    # With no log to read, a pile seems to be the rival's alone.
    has_followed = (memory.claimed[0] > 0) == (memory.plays > 1)
    if not is_duel(memory) or not has_followed or memory.goes_out:
        return False
    # The rival may have lied with its smallest groups so far, and next play its cards of the claimed rank.
    theirs, lies = memory.most[1], memory.claimed[1]
    left = ranks = count_ranks(theirs)
    for group in range(1, QUARTET + 1):
        for rank in range(JOKER):
            if theirs[rank] == group and (rank == memory.claim or group <= lies):
                left, lies = left - 1, lies - group * (rank != memory.claim)
    return ranks <= ENDING or (memory.plays > 0 and left < ENDING)


def guarded_move(memory: Memory, rng: np.random.Generator) -> tuple[int, Array]:
    """The claim and the cards, of which a challenge has none."""
    held, plays, claim = memory.most.tolist(), memory.plays, memory.claim
    side = plays % 2
    if count_ranks(held[1]) > ENDING or plays >= LONGEST[side]:
        return claim, np.zeros(KINDS, np.int16)
    leader, rival = held[side], held[1 - side]
    hands = (
        Hand.of(leader[:JOKER], leader[JOKER], rival[JOKER]),
        Hand.of(rival[:JOKER], rival[JOKER], leader[JOKER]),
    )
    if not plays:
        best, ranks = lead_with(hands[0], trained_leads()).claim, np.flatnonzero(memory.in_pack[:JOKER])
        claim = max(ranks.tolist(), key=lambda rank: ((leader[rank], rival[rank]) == best, leader[rank]))
    played = Round(hands, (leader[claim], rival[claim]), side)
    bold = not side and memory.conceded > ENDING
    mixes = bold_mixes(played, habits_of(memory)) if bold else safe_mixes(played)
    spent = memory.laid[0, claim] + memory.laid[0, JOKER]
    ends = mixes[plays][:, spent, memory.path].cumsum()
    return claim, _cards(memory.hand, claim, *ACTIONS[(ends > rng.random() * ends[-1]).argmax()])


def _cards(hand: Array, claim: int, true: int, false: int) -> Array:
    """As `Hand.left` picks them."""
    cards = np.zeros(KINDS, np.int16)
    cards[claim] = min(true, hand[claim])
    cards[JOKER] = true - cards[claim]
    for rank in hand[:JOKER].argsort():
        if rank != claim:
            cards[rank] = min(hand[rank], true + false - cards.sum())
    return cards
