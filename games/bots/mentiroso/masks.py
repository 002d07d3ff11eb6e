"""A set of cards as the bits of an integer: four bits a rank, and the jokers on top."""

from collections.abc import Iterable

from games.rules.cards import JOKERS, RANK, RANKS, Card, pack
from games.rules.mentiroso.claims import is_true

Mask = int

CARDS = pack(48, jokers=True)
_BIT = {card: 1 << index for index, card in enumerate(CARDS)}


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(_BIT[card] for card in cards)


WILD = mask_of(JOKERS)
OF_RANK = {rank: mask_of(card for card in RANK if RANK[card] == rank) for rank in RANKS[48]}
TRUE_FOR = {rank: mask_of(card for card in CARDS if is_true(card, rank)) for rank in RANKS[48]}
#: Each rank's lowest bit. Times `WHOLE_RANK`, such a bit stands for all four cards.
_FIRSTS = sum(cards & -cards for cards in OF_RANK.values())
WHOLE_RANK = 0b1111


def indexes(cards: Mask) -> list[int]:
    found = []
    while cards:
        found.append((cards & -cards).bit_length() - 1)
        cards &= cards - 1
    return found


def cards_of(cards: Mask) -> list[Card]:
    return [CARDS[index] for index in indexes(cards)]


def lowest(cards: Mask, count: int) -> Mask:
    """At most that many of the cards. Jokers are the last to be picked."""
    rest = cards
    for _ in range(count):
        rest &= rest - 1
    return cards ^ rest


def ranks_in(cards: Mask) -> Mask:
    """One bit for each rank among the cards."""
    cards |= cards >> 2
    return (cards | cards >> 1) & _FIRSTS


def quartets_in(cards: Mask) -> Mask:
    pairs = cards & cards >> 2
    return (pairs & pairs >> 1 & _FIRSTS) * WHOLE_RANK


def loners_in(cards: Mask) -> Mask:
    """The cards that have no other of their rank beside them."""
    without_lowest = cards & (cards - ranks_in(cards))
    return cards & ~(ranks_in(without_lowest) * WHOLE_RANK | WILD)
