"""The rule of thumb by which every seat plays when a hand is played out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from games.bots.escoba.engine import SWEEPERS, Bits, Play, captures, takers, total

#: A crowded table offers hundreds of captures that hardly differ.
_MAX_CAPTURES = 16
#: The cards that the next player holds, on average.
_USUAL_HAND = 2


@dataclass(frozen=True, slots=True)
class Style:
    """How much a player minds each thing, beside the points that a capture brings."""

    #: Leaving a total that one card sweeps.
    sweep: float
    #: Leaving any capture at all.
    opening: float
    #: Leaving good cards where a capture is open.
    exposure: float
    #: Spending a good card now that could capture later.
    thrift: float


CAREFUL = Style(sweep=1.2, opening=0.3, exposure=0.5, thrift=0.1)
GREEDY = Style(sweep=0.0, opening=0.0, exposure=0.0, thrift=0.3)


class Policy:
    """It remembers its answers, and lasts for one decision."""

    def __init__(self, worths: Mapping[Bits, float], style: Style, feared: Bits) -> None:
        """`feared` are the cards that the next player may hold."""
        self._style = style
        self._worths = worths
        self._feared = feared
        count = feared.bit_count()
        missing = 1 - _USUAL_HAND / max(count, 2 * _USUAL_HAND)
        #: The chance that the next player holds one of so many cards.
        self._chance_of_any = [1 - missing**cards for cards in range(count + 1)]
        self.worth = cache(self._worth)
        self.best = cache(self._best)

    def choose(self, hand: Sequence[Bits], table: Bits) -> Play:
        return max([self.best(card, table) for card in hand])[1]

    def gain(self, card: Bits, taken: Bits, table: Bits) -> float:
        return self.worth(card | taken) + (taken == table) if taken else 0.0

    def merit(self, card: Bits, taken: Bits, table: Bits) -> float:
        style, left = self._style, table ^ (taken or card)
        feared = self._feared & ~(table | card)
        swept = self._chance_of_any[(SWEEPERS.get(total(left), 0) & feared).bit_count()]
        captured = self._chance_of_any[(takers(left) & feared).bit_count()]
        return (
            self.gain(card, taken, table)
            - swept * style.sweep
            - captured * (style.opening + style.exposure * self.worth(left))
            - style.thrift * self.worth(card)
        )

    def _best(self, card: Bits, table: Bits) -> tuple[float, Play]:
        choices = captures(card, table)[:_MAX_CAPTURES]
        return max([(self.merit(card, taken, table), (card, taken)) for taken in choices])

    def _worth(self, cards: Bits) -> float:
        lowest = cards & -cards
        return self._worths[lowest] + self.worth(cards ^ lowest) if cards else 0.0
