"""Committed moves a second through one web process, against boardgame.io and a bare Channels echo.

The servers take turns in each round.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from statistics import median

from benchmarks.load.contenders import peer
from benchmarks.load.contenders.echo import running_echo
from benchmarks.load.contenders.tapete import running_tapete
from benchmarks.load.measure import Period, measure
from benchmarks.load.play import Contender, Pace, room_of
from benchmarks.load.usage import ask_postgres
from tests.running_site import DATABASE_URL

LEAST_TIMES_THE_PEER = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--tables", type=int, default=32, help="each moves as soon as it can")
    parser.add_argument("--seconds", type=float, default=10, help="measured in each turn")
    parser.add_argument("--repeats", type=int, default=3, help="turns for each contender")
    parser.add_argument("--alone", action="store_true", help="only Tapete, with no target")


async def run(options: Namespace) -> list[str]:
    if not options.alone:
        if not (DATABASE_URL and ask_postgres("SHOW fsync") == "on"):
            sys.exit("This needs PostgreSQL with fsync on. Run it under `scripts/with-services --durable`.")
        peer.install()
    with running_tapete() as tapete, ExitStack() as stack:
        others = [] if options.alone else [peer.running_peer(tapete.site), running_echo(tapete.site)]
        turns: dict[Contender, list[Period]] = {
            each: [] for each in [tapete, *map(stack.enter_context, others)]
        }
        for _ in range(options.repeats):
            for contender, periods in turns.items():
                periods.append(await _take_turn(contender, options))
                print(f"{contender.name}: {periods[-1]}")

    print("\nMedian (least to most):")
    misses = []
    for contender, periods in turns.items():
        rates, costs = [period.rate for period in periods], [period.cost for period in periods]
        print(f"{contender.name}: {_spread(rates, 0)} moves a second, {_spread(costs, 2)} CPU ms a move")
        misses += [f"{contender.name}: {miss}" for period in periods for miss in period.misses()]
    if not (options.alone or misses):
        ours, theirs, _ = turns.values()
        times = [our.rate / their.rate for our, their in zip(ours, theirs, strict=True)]
        print(f"Tapete commits {_spread(times, 2)} times as many moves as boardgame.io.")
        if median(times) < LEAST_TIMES_THE_PEER:
            misses.append(f"Tapete should commit {LEAST_TIMES_THE_PEER} times as many moves as boardgame.io")
    return misses


async def _take_turn(contender: Contender, options: Namespace) -> Period:
    async with room_of(contender, options.tables) as room:
        await measure(room, Pace(options.seconds / 3))  # to warm up
        return await measure(room, Pace(options.seconds))


def _spread(figures: Sequence[float], digits: int) -> str:
    return f"{median(figures):.{digits}f} ({min(figures):.{digits}f} to {max(figures):.{digits}f})"
