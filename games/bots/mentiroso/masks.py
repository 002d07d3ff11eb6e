"""A set of cards as the bits of an integer: four bits a rank, and the jokers on top."""

from collections.abc import Iterable

from games.rules.cards import RANK, RANKS, Card, pack
from games.rules.mentiroso.claims import is_true

Mask = int

_CARDS = pack(48, jokers=True)
_BIT = {card: 1 << index for index, card in enumerate(_CARDS)}


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(_BIT[card] for card in cards)


OF_RANK = {rank: mask_of(card for card in RANK if RANK[card] == rank) for rank in RANKS[48]}
TRUE_FOR = {rank: mask_of(card for card in _CARDS if is_true(card, rank)) for rank in RANKS[48]}


def cards_of(cards: Mask) -> list[Card]:
    return [card for card in _CARDS if cards & _BIT[card]]
