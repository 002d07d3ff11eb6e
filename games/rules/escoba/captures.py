"""Card values, and the ways in which a card makes 15."""

from collections.abc import Iterable
from functools import lru_cache

from common.types import Json
from games.rules.cards import RANK, Card, Cards, in_order, pack

FIFTEEN = 15
PACK = pack(40)
#: The sota, caballo and rey are printed 10, 11 and 12, and count 8, 9 and 10.
VALUE = {card: RANK[card] if RANK[card] <= 7 else RANK[card] - 2 for card in PACK}


def total(cards: Iterable[Card]) -> int:
    return sum(map(VALUE.__getitem__, cards))


def captures(card: Card, table: Cards) -> list[list[Card]]:
    """Every set of table cards that makes 15 with this card."""
    table = in_order(table)
    values = tuple(map(VALUE.__getitem__, table))
    return [[table[index] for index in subset] for subset in _subsets(values, FIFTEEN - VALUE[card])]


def legal_moves(hand: Cards, table: Cards) -> list[Json]:
    return [
        {"type": "play", "card": card, "capture": capture}
        for card in hand
        for capture in captures(card, table) or [[]]
    ]


@lru_cache(maxsize=8192)
def _subsets(values: tuple[int, ...], wanted: int) -> tuple[tuple[int, ...], ...]:
    """The sets of indexes whose values, which ascend, add up to `wanted`.

    Suits play no part, so most tables are found in the cache. The search never goes past the sum that it
    wants, so a table of 20 cards costs a few thousand steps and not 2**20.
    """
    found = []

    def extend(chosen: tuple[int, ...], start: int, missing: int) -> None:
        for index in range(start, len(values)):
            if values[index] > missing:
                break
            if values[index] == missing:
                found.append((*chosen, index))
            else:
                extend((*chosen, index), index + 1, missing - values[index])

    extend((), 0, wanted)
    return tuple(found)
