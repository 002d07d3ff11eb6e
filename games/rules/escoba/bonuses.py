"""The points that the option `bonuses` adds, for taking all or nearly all of something."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.types import Json
from games.rules.cards import COINS, RANK, Card, Cards, suit
from games.rules.escoba.captures import PACK


@dataclass(frozen=True, slots=True)
class Bonus:
    """`points` for a side that has `needed` of `cards`. That is always most of them, so only one side can."""

    name: str
    cards: frozenset[Card]
    needed: int
    points: int


ALL_COINS = Bonus("all_coins", frozenset(card for card in PACK if suit(card) == COINS), needed=10, points=1)
ALL_SEVENS = Bonus("all_sevens", frozenset(card for card in PACK if RANK[card] == 7), needed=4, points=1)
MANY_CARDS = Bonus("many_cards", frozenset(PACK), needed=31, points=2)


def for_sides(count: int) -> tuple[Bonus, ...]:
    return (MANY_CARDS, ALL_COINS, ALL_SEVENS) if count == 2 else (ALL_COINS, ALL_SEVENS)


def earned(piles: Sequence[Cards], at_stake: Sequence[Bonus]) -> list[Json]:
    """The score sheet's lines: one for each bonus that a side has won."""
    return [
        {"name": bonus.name, "winner": side, "points": bonus.points}
        for bonus in at_stake
        for side, pile in enumerate(piles)
        if len(bonus.cards.intersection(pile)) >= bonus.needed
    ]
