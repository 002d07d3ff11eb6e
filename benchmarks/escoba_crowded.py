"""The CPU time of a move at Escoba's most crowded table. Run `python -m benchmarks.escoba_crowded`."""

import time
from dataclasses import replace
from random import Random

from common.types import Json
from games.bots.escoba import expert, strong
from games.rules.escoba.captures import PACK, VALUE
from games.rules.escoba.game import Escoba
from games.rules.shuffle import SEED_BYTES, Shuffle

GAME = Escoba()
ACES = ("1o", "1c", "1e")
EVENS = tuple(card for card in PACK if VALUE[card] % 2 == 0)


def largest_position(seats: int, deals_left: int) -> tuple[Json, list[Json]]:
    """Three aces to play on every even card, and a log that puts the spare cards in a pile."""
    odds = [card for card in PACK if card not in ACES + EVENS]
    hands = (ACES, *(tuple(odds.pop(0) for _ in ACES) for _ in range(seats - 1)))
    stock, pile = odds[: 3 * seats * deals_left], odds[3 * seats * deals_left :]
    start = GAME.start(GAME.options({"seats": seats}), Shuffle(bytes(SEED_BYTES), ("",) * seats)).position
    position = replace(start, turn=0, hands=hands, table=EVENS, stock=tuple(stock))
    return position.view(0), [{"type": "opening", "seat": 1, "capture": pile}]


if __name__ == "__main__":
    for seats, deals_left in [(2, 2), (2, 1), (2, 0), (3, 1), (3, 0), (4, 0)]:
        view, log = largest_position(seats, deals_left)
        for bot in (expert, strong):
            started = time.process_time()
            bot(view, log, Random(0))
            spent = (time.process_time() - started) * 1000
            print(f"{seats} seats, {deals_left} deals to come: {bot.__name__} {spent:.0f} ms")
