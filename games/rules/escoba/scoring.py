"""The points of a hand, category by category, as the score sheet shows them."""

from collections.abc import Callable, Sequence
from typing import Any

from common.types import Json
from games.rules.cards import COINS, RANK, SUITS, Card, Cards, suit
from games.rules.ranking import sole_leader

SEVEN_OF_COINS = "7o"
#: What each rank adds to a prime. Comparing primes card by card follows the same order.
PRIME_POINTS = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 10: 10, 11: 10, 12: 10}

_FOURTH_POINT = {
    "prime": ("prime",),
    "prime_points": ("prime_points",),
    "sevens": ("sevens",),
    "prime_and_sevens": ("prime", "sevens"),
}
_COUNTED: dict[str, Callable[[Card], bool]] = {
    "cards": lambda card: True,
    "coins": lambda card: suit(card) == COINS,
    "seven_of_coins": lambda card: card == SEVEN_OF_COINS,
    "sevens": lambda card: RANK[card] == 7,
}


def categories(piles: Sequence[Cards], scoring: str) -> list[Json]:
    names = ("cards", "coins", "seven_of_coins", *_FOURTH_POINT[scoring])
    return [_counted(name, piles) if name in _COUNTED else _prime(name, piles) for name in names]


def points(sheet: Sequence[Json], escobas: Sequence[int], bonuses: Sequence[Json]) -> list[int]:
    winners = [category["winner"] for category in sheet]
    return [swept + winners.count(side) + bonus_points(bonuses, side) for side, swept in enumerate(escobas)]


def bonus_points(bonuses: Sequence[Json], side: int) -> int:
    return sum(bonus["points"] for bonus in bonuses if bonus["winner"] == side)


def _counted(name: str, piles: Sequence[Cards]) -> Json:
    counts = [sum(map(_COUNTED[name], pile)) for pile in piles]
    return {"name": name, "counts": counts, **_outcome(counts)}


def _prime(name: str, piles: Sequence[Cards]) -> Json:
    primes = [_best_of_each_suit(pile) for pile in piles]
    # A side that lacks a suit has no prime, which is less than any prime.
    worths = [
        sorted(map(_prime_points, prime), reverse=True) if len(prime) == len(SUITS) else []
        for prime in primes
    ]
    if name == "prime":
        return {"name": name, "counts": [None] * len(piles), "cards": primes, **_outcome(worths)}
    sums = [sum(worth) for worth in worths]
    return {"name": name, "counts": [each or None for each in sums], "cards": primes, **_outcome(sums)}


def _outcome(merits: Sequence[Any]) -> Json:
    """If no side has anything to count, nobody wins and it is no tie either."""
    winner = sole_leader(merits)
    return {"winner": winner, "tied": winner is None and any(merits)}


def _best_of_each_suit(pile: Cards) -> list[Card]:
    best_last = sorted(pile, key=lambda card: (_prime_points(card), RANK[card]))
    best = {suit(card): card for card in best_last}
    return [best[letter] for letter in SUITS if letter in best]


def _prime_points(card: Card) -> int:
    return PRIME_POINTS[RANK[card]]
