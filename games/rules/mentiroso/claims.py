"""What makes a claim true, and what makes a quartet."""

from collections import Counter
from collections.abc import Iterable

from games.rules.cards import JOKERS, RANK, SUITS, Card

MAX_CARDS = 3


def is_true(card: Card, claim: int) -> bool:
    return card in JOKERS or RANK[card] == claim


def quartets(hand: Iterable[Card]) -> list[int]:
    """The ranks of which the hand has all four cards. Jokers never count."""
    held = Counter(RANK[card] for card in hand if card not in JOKERS)
    return sorted(rank for rank, count in held.items() if count == len(SUITS))
