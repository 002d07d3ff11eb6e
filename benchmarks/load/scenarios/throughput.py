"""Committed moves a second through one web process."""

import sys
from argparse import ArgumentParser, Namespace

from benchmarks.load.contenders.tapete import running_tapete
from benchmarks.load.measure import Period, measure
from benchmarks.load.play import Contender, room_of
from benchmarks.load.usage import ask_postgres
from tests.running_site import DATABASE_URL


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--tables", type=int, default=32, help="each moves as soon as it can")
    parser.add_argument("--seconds", type=float, default=8, help="measured in each turn")
    parser.add_argument("--repeats", type=int, default=3, help="turns for each contender")
    parser.add_argument("--alone", action="store_true", help="only Tapete, with no target")


async def run(options: Namespace) -> list[str]:
    if not options.alone and not (DATABASE_URL and ask_postgres("SHOW fsync") == "on"):
        sys.exit("This needs PostgreSQL with fsync on. Run it under `scripts/with-services --durable`.")
    misses = []
    with running_tapete() as tapete:
        for _ in range(options.repeats):
            period = await _take_turn(tapete, options)
            print(f"{tapete.name}: {period}")
            misses += period.misses()
    return misses


async def _take_turn(contender: Contender, options: Namespace) -> Period:
    async with room_of(contender, options.tables) as room:
        await measure(room, options.seconds / 4)  # to warm up
        return await measure(room, options.seconds)
