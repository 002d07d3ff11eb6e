"""How many tables at a person's pace `tapete serve` holds on SQLite."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace

from benchmarks.load.contenders.tapete import running_tapete
from benchmarks.load.measure import measure
from benchmarks.load.play import PATIENCE, Pace, room_of
from benchmarks.load.usage import resident_kb
from tests.running_site import DATABASE_URL, REDIS_URL

STEPS = [100, 250, 500, 750, 1000, 1500, 2000]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--steps", type=int, nargs="+", default=STEPS, help="numbers of tables")
    parser.add_argument("--every", type=float, default=5, help="seconds between a table's moves")
    parser.add_argument("--seconds", type=float, default=15, help="measured at each step")


async def run(options: Namespace) -> list[str]:
    if DATABASE_URL or REDIS_URL:
        sys.exit("This measures the embedded site, so DATABASE_URL and REDIS_URL must not be set.")
    held, misses = 0, []
    with running_tapete() as tapete:
        tapete.staggered = True
        async with room_of(tapete, min(options.steps)) as room:
            await measure(room, Pace(PATIENCE, moves=3))  # to warm up
            for step in sorted(options.steps):
                try:
                    await room.grow_to(step)
                except TimeoutError:
                    misses = [f"could not seat {step} tables in time"]
                    break
                await asyncio.sleep(min(options.every, 2))  # for the last of them to settle
                period = await measure(room, Pace(options.seconds, options.every))
                print(f"{step} tables, {resident_kb(tapete.web_pids) / 1000:.0f} MB: {period}")
                if misses := list(period.misses(timed=True)):
                    break
                held = step
    print(
        f"It holds {held} tables. Next, {'; '.join(misses)}."
        if misses
        else f"It holds {held} tables or more."
    )
    # Slowness is what ends the search. Anything else is a fault.
    return room.errors if held else misses
