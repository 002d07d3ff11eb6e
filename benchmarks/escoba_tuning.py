"""What a change of constants is worth to an Escoba bot, in points a hand on the same deals.

    python -m benchmarks.escoba_tuning strong casual --deals 1000 counting._THRIFT=0 counting._THRIFT=0.5

Each variant is one or more settings joined by ";". They hold only while the first bot thinks.
"""

import argparse
import json
import time
from contextlib import ExitStack
from math import sqrt
from random import Random
from statistics import fmean, stdev
from unittest.mock import patch

from common.types import Json
from games.bots import escoba
from games.bots.escoba.outlook import margin
from games.bots.levels import Bot, bot_for
from games.rules.escoba.game import Escoba
from games.rules.shuffle import SEED_BYTES, Shuffle

GAME = Escoba()


def varied(bot: Bot, variant: str) -> Bot:
    settings = []
    for setting in filter(None, variant.split(";")):
        path, _, value = setting.partition("=")
        module, name = path.split(".")
        settings.append((getattr(escoba, module), name, json.loads(value)))

    def choose(view: Json, log: list[Json], rng: Random) -> Json:
        with ExitStack() as stack:
            for owner, name, value in settings:
                stack.enter_context(patch.object(owner, name, value))
            return bot(view, log, rng)

    return choose


def hand_points(bots: list[Bot], options: Json, seed: int) -> list[int]:
    shuffle = Shuffle(Random(seed).randbytes(SEED_BYTES), ("",) * len(bots))
    step, log = GAME.start(options, shuffle), list[Json]()
    while True:
        log += [event.public for event in step.events]
        if scored := [event for event in log if event["type"] == "score"]:
            return list(scored[0]["points"])
        seat = step.position.turn
        assert seat is not None
        move = bots[seat](step.position.view(seat), log, Random(seed * 100 + len(log)))
        step = step.position.play(move, shuffle)


def lead(bot: Bot, rival: Bot, options: Json, seed: int) -> float:
    """The bot's margin on one deal, played once from each side."""
    margins = []
    for side, seats in enumerate(GAME.sides(options)):
        bots = [bot if seat in seats else rival for seat in range(options["seats"])]
        margins.append(margin(hand_points(bots, options, seed), side))
    return fmean(margins)


def interval(values: list[float]) -> str:
    return f"{fmean(values):+.2f} ± {1.96 * stdev(values) / sqrt(len(values)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("level")
    parser.add_argument("rival")
    parser.add_argument("variants", nargs="*")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--options", type=json.loads, default={})
    given = parser.parse_intermixed_args()
    options, rival = GAME.options(given.options), bot_for("escoba", given.rival)
    unchanged: list[float] = []
    for variant in ["", *given.variants]:
        bot, started = varied(bot_for("escoba", given.level), variant), time.process_time()
        leads = [lead(bot, rival, options, seed) for seed in range(given.deals)]
        unchanged = unchanged or leads
        change = interval([new - old for new, old in zip(leads, unchanged, strict=True)])
        cpu = time.process_time() - started
        print(f"lead {interval(leads)}, change {change}, {cpu:.0f} s: {variant or 'as it is'}", flush=True)


if __name__ == "__main__":
    main()
