"""Escoba's automatic player, and the `casual` bot, which plays much as it does."""

from random import Random

from common.types import Json
from games.rules.cards import COINS, RANK, Card, suit
from games.rules.escoba.scoring import SEVEN_OF_COINS

# Rough shares of a point, in twentieths.
_POINT = 20
_ANY_CARD = 2
_COIN = 4
_TOWARDS_PRIME = {7: 7, 6: 3, 1: 2, 5: 1}
_TOWARDS_SEVENS = {7: 7}
#: How often `casual` looks at just one of its cards, when there are more than two sides.
_HASTE = 0.15


def casual(view: Json, log: list[Json], rng: Random) -> Json:
    """The automatic player, but now and then hasty at a table of three or four sides.

    There, care only starves the next player while the others go on feeding each other. So `strong` is a step
    up only from a bot that also lets captures go.
    """
    if len(view["scores"]) > 2 and rng.random() < _HASTE:
        card = rng.choice(view["hand"])
        view = view | {"legal": [move for move in view["legal"] if move["card"] == card]}
    return automatic(view, log, rng)


def automatic(view: Json, log: list[Json], rng: Random) -> Json:
    """Take the most valuable capture, or else leave the least valuable card. It never looks ahead."""
    moves: list[Json] = view["legal"]
    gains = [_gain(move, view) for move in moves]
    best = max(gains)
    return rng.choice([move for move, gain in zip(moves, gains, strict=True) if gain == best])


def _gain(move: Json, view: Json) -> int:
    """Above zero for any capture, and below it for a card left on the table."""
    scoring = view["options"]["scoring"]
    worth = sum(_worth(card, scoring) for card in (move["card"], *move["capture"]))
    if not move["capture"]:
        return -worth
    return worth + _POINT * (len(move["capture"]) == len(view["table"]))


def _worth(card: Card, scoring: str) -> int:
    by_rank = _TOWARDS_SEVENS if scoring == "sevens" else _TOWARDS_PRIME
    return (
        _ANY_CARD
        + _COIN * (suit(card) == COINS)
        + by_rank.get(RANK[card], 0)
        + _POINT * (card == SEVEN_OF_COINS)
    )
