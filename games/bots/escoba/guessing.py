"""Guesses at the hidden cards, which favour the hands that explain what each player has done."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, combinations
from math import exp, prod
from random import Random
from typing import NamedTuple

from games.bots.escoba.engine import Bits, Layout, each
from games.bots.escoba.knowledge import Knowledge, Seen
from games.bots.escoba.policy import CAREFUL, GREEDY, Policy
from games.rules.escoba.position import HAND_SIZE

#: A play that is better by this many points is e times as likely.
_TEMPERATURE = 0.05
#: The share of plays that follow no reason known to us.
_WHIM = 0.06
#: What a card is taken to have been worth, once it lies in a pile and changes nothing more.
_PAST_WORTH = 0.15
#: How common each style is, before a player has shown anything.
_STYLES = {CAREFUL: 0.7, GREEDY: 0.3}


class Guess(NamedTuple):
    layout: Layout
    #: How each seat will play.
    policies: list[Policy]


class _Holding(NamedTuple):
    cards: Bits
    policy: Policy


def guesses(known: Knowledge, rng: Random) -> Iterator[Guess]:
    """Without end, ways in which the cards may lie."""
    mine = Policy(known.worths, CAREFUL, known.unseen)
    worths = dict.fromkeys(each(sum(known.piles)), _PAST_WORTH) | known.worths
    beliefs = {
        Policy(worths, style, known.unseen | sum(known.hand)): prior for style, prior in _STYLES.items()
    }
    others = [seat for seat in range(known.options.seats) if seat != known.seat]
    readings = {seat: _Reading(known, seat, beliefs) for seat in others}
    for order in _shuffles(each(known.unseen), rng):
        hands = [known.hand] * known.options.seats
        playing = [mine] * known.options.seats
        placed = 0
        for seat, reading in readings.items():
            cards, playing[seat] = reading.draw(rng, placed)
            hands[seat] = each(cards)
            placed |= cards
        rest = [card for card in order if not card & placed]
        for seat in others:
            while len(hands[seat]) < known.hand_sizes[seat]:
                hands[seat].append(rest.pop())
        yield Guess(lay_out(known, hands, rest[: known.stock]), playing)


def lay_out(known: Knowledge, hands: list[list[Bits]], stock: list[Bits]) -> Layout:
    dealt = [stock[start : start + HAND_SIZE] for start in range(0, len(stock), HAND_SIZE)]
    deals = [dealt[start : start + len(hands)] for start in range(0, len(dealt), len(hands))]
    return Layout(known.seat, hands, deals, known.table, known.piles, known.escobas, known.last_taker)


def _shuffles(cards: list[Bits], rng: Random) -> Iterator[list[Bits]]:
    """Each shuffle is cut at every hand in turn, so that no card goes long without being held."""
    while True:
        rng.shuffle(cards)
        for cut in range(0, len(cards) or 1, HAND_SIZE):
            yield cards[cut:] + cards[:cut]


class _Reading:
    """What one seat's plays tell of its style and of the cards that it still holds."""

    def __init__(self, known: Knowledge, seat: int, beliefs: Mapping[Policy, float]) -> None:
        *earlier, current = known.history[seat]
        # A seat that has yet to play in this deal may hold anything, so its cards are left to the shuffle.
        hands = list(combinations(each(known.unseen), known.hand_sizes[seat] if current else 0))
        self._holdings: list[_Holding] = []
        self._weights: list[float] = []
        for policy, prior in beliefs.items():
            belief = prior * prod(_likelihood(policy, plays, ()) for plays in earlier)
            self._holdings += [_Holding(sum(hand), policy) for hand in hands]
            self._weights += [belief * _likelihood(policy, current, hand) for hand in hands]
        self._running = list(accumulate(self._weights))

    def draw(self, rng: Random, placed: Bits) -> _Holding:
        """A likely holding with none of the cards that are already placed."""
        [holding] = rng.choices(self._holdings, cum_weights=self._running)
        if holding.cards & placed:
            weighted = zip(self._holdings, self._weights, strict=True)
            weights = [0 if other.cards & placed else weight for other, weight in weighted]
            [holding] = rng.choices(self._holdings, weights)
        return holding


def _likelihood(policy: Policy, plays: Sequence[Seen], kept: Sequence[Bits]) -> float:
    """The chance of one deal's plays, from a hand of those cards and the kept ones."""
    chance, hand = 1.0, list(kept)
    for card, table in reversed(plays):
        chosen = policy.best(card, table)[0]
        odds_against = sum([exp((policy.best(other, table)[0] - chosen) / _TEMPERATURE) for other in hand])
        hand.append(card)
        chance *= (1 - _WHIM) / (1 + odds_against) + _WHIM / len(hand)
    return chance
