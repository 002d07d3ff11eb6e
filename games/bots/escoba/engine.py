"""One hand of Escoba on bit sets, which trusts its caller and is fast enough to play a hand out often."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from common.types import Json
from games.rules.cards import Card, Cards
from games.rules.escoba.captures import FIFTEEN, PACK, VALUE

#: A set of cards, one bit each, with the lower values in the lower bits. A card is a set of one.
Bits = int
#: The card played, and what it captures.
Play = tuple[Bits, Bits]

BIT = {card: 1 << index for index, card in enumerate(PACK)}
VALUE_OF = {bit: VALUE[card] for card, bit in BIT.items()}
WHOLE_PACK = sum(BIT.values())


def bits(cards: Iterable[Card]) -> Bits:
    return sum(map(BIT.__getitem__, cards))


def as_play(move: Json) -> Play:
    return BIT[move["card"]], bits(move["capture"])


def as_cards(cards: Bits) -> Cards:
    return tuple(card for card, bit in BIT.items() if bit & cards)


def as_move(card: Bits, taken: Bits) -> Json:
    return {"type": "play", "card": as_cards(card)[0], "capture": list(as_cards(taken))}


def each(cards: Bits) -> list[Bits]:
    found = []
    while cards:
        found.append(lowest := cards & -cards)
        cards ^= lowest
    return found


#: The cards that would sweep a table, by its total.
SWEEPERS = {FIFTEEN - value: bits(c for c in PACK if VALUE[c] == value) for value in VALUE.values()}


@lru_cache(maxsize=1 << 15)
def total(cards: Bits) -> int:
    lowest = cards & -cards
    return VALUE_OF[lowest] + total(cards ^ lowest) if cards else 0


def captures(card: Bits, table: Bits) -> tuple[Bits, ...]:
    """What the card may take. One that makes no 15 has a single choice: nothing."""
    return _adding_up_to(FIFTEEN - VALUE_OF[card], table) or (0,)


@lru_cache(maxsize=1 << 16)
def _adding_up_to(wanted: int, cards: Bits) -> tuple[Bits, ...]:
    if total(cards) <= wanted:
        return (cards,) if total(cards) == wanted else ()
    highest = 1 << cards.bit_length() - 1
    lower, missing = cards ^ highest, wanted - VALUE_OF[highest]
    found = _adding_up_to(wanted, lower)
    if missing < 0:
        return found
    return (*found, *[highest | rest for rest in _adding_up_to(missing, lower)])


@lru_cache(maxsize=1 << 15)
def takers(table: Bits) -> Bits:
    """Every card that would capture something from this table."""
    sums = 1  # bit n: some of the cards add up to n
    for card in each(table):
        sums |= sums << VALUE_OF[card]
    return sum([cards for wanted, cards in SWEEPERS.items() if sums >> wanted & 1])


@dataclass(slots=True)
class Layout:
    """Where every card is. Hands are by seat; piles and escobas by side."""

    turn: int
    hands: list[list[Bits]]
    #: The deals to come, each with a hand for every seat. Copies share them, so they are never changed.
    deals: Sequence[Sequence[list[Bits]]]
    table: Bits
    piles: list[Bits]
    escobas: list[int]
    last_taker: int | None

    @property
    def over(self) -> bool:
        return not self.hands[self.turn]

    def copy(self) -> "Layout":
        hands = [hand[:] for hand in self.hands]
        return Layout(
            self.turn, hands, self.deals, self.table, self.piles[:], self.escobas[:], self.last_taker
        )

    def plays(self) -> list[Play]:
        return [(card, taken) for card in self.hands[self.turn] for taken in captures(card, self.table)]

    def play(self, card: Bits, taken: Bits) -> None:
        self.hands[self.turn].remove(card)
        if taken:
            side = self.last_taker = self.turn % len(self.piles)
            self.table ^= taken
            self.piles[side] |= card | taken
            self.escobas[side] += not self.table
        else:
            self.table |= card
        self.turn = (self.turn + 1) % len(self.hands)
        if self.hands[self.turn]:
            return
        if self.deals:
            self.hands, self.deals = [hand[:] for hand in self.deals[0]], self.deals[1:]
        elif self.last_taker is not None:
            self.piles[self.last_taker] |= self.table
            self.table = 0
