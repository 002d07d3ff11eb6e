"""Many tables at a person's pace while the worker is down, which keeps moving every deadline."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace

from benchmarks.load.contenders.tapete import running_tapete
from benchmarks.load.measure import measure
from benchmarks.load.play import Pace, room_of
from games.matches.timing.downtime import MAX_SILENCE
from tests.running_site import REDIS_URL


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--tables", type=int, default=1000, help="on one web process")
    parser.add_argument("--every", type=float, default=5, help="seconds between a table's moves")
    parser.add_argument("--seconds", type=float, default=30, help="measured with the worker, and without")


async def run(options: Namespace) -> list[str]:
    if not REDIS_URL:
        sys.exit("This needs Redis, for a worker that can stop by itself.")
    pace = Pace(options.seconds, options.every)
    with running_tapete() as tapete:
        tapete.staggered = True
        async with room_of(tapete, options.tables) as room:
            await asyncio.sleep(min(options.every, 3))  # for the last of them to settle
            print(f"With the worker: {await measure(room, pace)}")
            tapete.site.stop("worker")
            del tapete.processes["worker"]
            await asyncio.sleep(MAX_SILENCE.total_seconds())
            print(f"Without: {await measure(room, pace)}")
    return room.errors
