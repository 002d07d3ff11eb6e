"""A world played on for some turns, with every seat following its habit."""

from collections.abc import Iterator
from math import exp
from typing import NamedTuple

from games.bots.mentiroso.habits import Habit
from games.bots.mentiroso.masks import WHOLE_RANK, WILD, Mask, loners_in, lowest, quartets_in, ranks_in
from games.bots.mentiroso.worlds import World
from games.rules.mentiroso.claims import MAX_CARDS

#: Turns after which a playout stops at the end of the round.
_HORIZON = 5
#: Once a hand is down to this many ranks, who leads what matters more than any count, so play goes on.
_ENDGAME_RANKS = 2
_ENDGAME_HORIZON = 20
_MAX_TURNS = 120
#: How often a player sees through a lie that its own cards don't prove, and how often one who tracks cards.
_INSIGHT = 0.1
_TRACKERS_INSIGHT = 0.5
#: How often a rival leads one of its largest groups, rather than any.
_LEADS_ITS_MOST = 0.5
#: What a hand's odds of winning lose, on a log scale, to each rank and each card, and gain from the lead.
_RANK_COST = 0.6
_CARD_COST = 0.08
_JOKER_GAIN = 0.4
_LEAD_GAIN = 0.4


class Choice(NamedTuple):
    #: No cards make a challenge.
    cards: Mask
    #: The cards that are true for the claim.
    true: Mask


def play_out(world: World, me: int, choice: Choice, luck: Iterator[float]) -> float:
    """The chance that `me` wins the hand after making that choice."""
    hands, pile, lied, habits = list(world.hands), world.pile, world.lied, world.habits
    seats = len(hands)
    at_lead = [hand | laid for hand, laid in zip(hands, world.laid, strict=True)]
    in_play, claimed = sum(hands) | pile, list(world.claimed)
    seat, (cards, true) = me, choice
    for turn in range(_MAX_TURNS):
        if cards:
            hands[seat] ^= cards
            pile |= cards
            claimed[seat] += cards.bit_count()
            lied = bool(cards & ~true)
            if not hands[seat] and not lied:
                return float(seat == me)
        if not cards or not hands[seat]:
            seat = (seat - 1) % seats if lied and not cards else seat
            taken = hands[seat] | pile
            in_play ^= (quartets := quartets_in(taken))
            hands[seat], pile = taken ^ quartets, 0
            if not hands[seat]:
                return float(seat == me)
            if turn >= _HORIZON and (turn >= _ENDGAME_HORIZON or not _is_endgame(hands)):
                break
            at_lead, claimed = list(hands), [0] * seats
        seat, after = (seat + 1) % seats, (seat + 2) % seats
        hand, habit = hands[seat], habits[seat]
        if not pile:
            greedy = next(luck) < _LEADS_ITS_MOST and seat != me
            true = _lead(_largest_groups(hand) if greedy else hand, next(luck))
        spare = (true & in_play & ~at_lead[after]).bit_count()
        spare -= habits[after].counts and sum(claimed) - claimed[after]
        if pile and (hand & ~true or hand.bit_count() > MAX_CARDS):
            count, elsewhere = cards.bit_count(), (true & in_play & ~at_lead[seat]).bit_count()
            provable = lied and count > elsewhere
            too_many = habit.counts and sum(claimed) - claimed[seat] > elsewhere
            # A bluff that is sure to be caught costs as much as a wrong challenge.
            cornered = seat == me and spare <= 0 and not hand & true
            tracked = seat == me or (habit.counts and count > (at_lead[seat - 1] & true).bit_count())
            calls = habit.calls_holding if hand & true else habit.calls_lacking
            calls += lied * (_TRACKERS_INSIGHT if tracked else _INSIGHT)
            if provable or too_many or cornered or next(luck) < calls:
                cards = 0
                continue
        cards = _cards_to_play(hand, true, lying=next(luck) < habit.lies, spare=spare)
    return _prospects(hands, me, leader=(seat + 1) % seats)


def answer_to(before: Habit, after: Habit) -> Habit:
    """The habit that does best between these two neighbours."""
    trusted = 1 - (after.calls_holding + after.calls_lacking) / 2
    deceived = before.lies + (1 - before.lies) * (1 - before.calls_lacking) / 2
    return Habit(
        calls_holding=0, calls_lacking=float(deceived > trusted), counts=False, lies=float(trusted > 0.7)
    )


def junk(cards: Mask, count: int) -> Mask:
    """At most that many cards to lie with: loners first, since each would cost a turn of its own."""
    loners = lowest(loners_in(cards), count)
    return loners | lowest(cards & ~loners & ~WILD, count - loners.bit_count())


def _is_endgame(hands: list[Mask]) -> bool:
    return min([ranks_in(hand).bit_count() for hand in hands]) <= _ENDGAME_RANKS


def _largest_groups(hand: Mask) -> Mask:
    """One card for each rank that the hand has most of."""
    hand &= ~WILD
    while rest := hand & (hand - ranks_in(hand)):
        hand = rest
    return hand


def _lead(hand: Mask, luck: float) -> Mask:
    """The true cards for some rank that the hand holds."""
    ranks = ranks_in(hand) or 1
    for _ in range(int(luck * ranks.bit_count())):
        ranks &= ranks - 1
    return (ranks & -ranks) * WHOLE_RANK | WILD


def _cards_to_play(hand: Mask, true: Mask, *, lying: bool, spare: int) -> Mask:
    """`spare` is the most cards that can be claimed without the next player being sure to challenge."""
    cards = hand & true
    if cards.bit_count() > MAX_CARDS:
        return lowest(cards, MAX_CARDS)
    if cards and not lying:
        return cards
    # Last cards are always turned up, so a liar keeps one back.
    count = min(MAX_CARDS if lying else 1, hand.bit_count() - 1, spare) - cards.bit_count()
    return (cards | junk(hand ^ cards, count)) or junk(hand, 1)


def _prospects(hands: list[Mask], me: int, *, leader: int) -> float:
    odds = [
        exp(
            _JOKER_GAIN * (hand & WILD).bit_count()
            - _RANK_COST * ranks_in(hand).bit_count()
            - _CARD_COST * hand.bit_count()
        )
        for hand in hands
    ]
    odds[leader] *= exp(_LEAD_GAIN)
    return odds[me] / sum(odds)
