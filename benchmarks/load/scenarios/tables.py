"""Many tables at a person's pace: delays, a move's cost, memory, and how late timeouts are.

The tables move on a timetable that a slow answer does not shift. Twenty more never move, and their timeouts
are timed.
"""

import asyncio
import math
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from datetime import timedelta
from random import Random
from statistics import mean, median
from time import perf_counter

from django.utils import timezone

from benchmarks.load.client import Failure
from benchmarks.load.contenders.tapete import running_tapete
from benchmarks.load.measure import compare_costs, measure
from benchmarks.load.play import PATIENCE, Pace, Table, room_of
from benchmarks.load.usage import resident_kb
from games.matches.models import Match
from tests.running_site import REDIS_URL

MAX_KB_A_SOCKET = 60
MAX_SECONDS_LATE = 2
MAX_GROWTH = 0.05
SHORTEST_SOAK = 300
MEMORY_SAMPLES = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--tables", type=int, default=1000, help="a tenth of them are measured first")
    parser.add_argument("--every", type=float, default=5, help="seconds between a table's moves")
    parser.add_argument(
        "--seconds", type=float, default=30, help=f"from {SHORTEST_SOAK}, memory must be flat"
    )
    parser.add_argument(
        "--webs", type=int, default=1, help="web processes; a table's seats use different ones"
    )
    parser.add_argument("--timeouts", type=int, default=20, help="more tables, that never move")


async def run(options: Namespace) -> list[str]:
    if options.tables < 10 or options.timeouts < 1 or (options.webs > 1 and not REDIS_URL):
        sys.exit("This needs 10 tables and a timeout or more, and Redis for more than one web process.")
    few = options.tables // 10
    # At the same number of moves a second, so that the site's fixed costs are shared among as many.
    brisk = Pace(min(options.seconds, 60), options.every * few / options.tables)
    with running_tapete(webs=options.webs) as tapete:
        tapete.staggered = True
        async with room_of(tapete, options.timeouts) as absent, room_of(tapete, few) as room:
            await measure(room, Pace(min(brisk.seconds / 4, 5), brisk.every))  # to warm up
            small = await measure(room, brisk)
            print(f"{few} tables: {small}")

            sockets, before = 2 * (options.tables - len(room.tables)), resident_kb(tapete.web_pids)
            await room.grow_to(options.tables)
            await asyncio.sleep(min(options.every, 3))  # for the last of them to settle
            idle = (resident_kb(tapete.web_pids) - before) / sockets

            sampling = asyncio.create_task(_sample_memory(tapete.web_pids, options.seconds))
            timing = _time_out(list(absent.tables.values()), options.seconds)
            large = await measure(room, Pace(options.seconds, options.every))
            print(f"{options.tables} tables: {large}")
            memory, lateness = await sampling, await timing

    misses = [*small.misses(), *large.misses(timed=True)]
    misses += compare_costs(large.cost / small.cost, f"among {options.tables} tables, against {few},")
    print(f"{len(lateness)} timeouts: median {median(lateness):.2f} s late, worst {max(lateness):.2f} s.")
    if max(lateness) > MAX_SECONDS_LATE:
        misses.append(f"timeouts should be at most {MAX_SECONDS_LATE} s late")
    print(f"A socket takes {idle:.1f} kB idle, and {(memory[-1] - before) / sockets:.1f} kB after play.")
    if idle >= MAX_KB_A_SOCKET:
        misses.append(f"an idle socket should take under {MAX_KB_A_SOCKET} kB")
    growth = mean(memory[-2:]) / mean(memory[2:4]) - 1
    series = " ".join(f"{kb / 1000:.1f}" for kb in memory)
    print(f"The web's MB, every {options.seconds / MEMORY_SAMPLES:g} s: {series} ({growth:+.1%}).")
    if options.seconds >= SHORTEST_SOAK and growth > MAX_GROWTH:
        misses.append(f"memory should grow by at most {MAX_GROWTH:.0%}")
    return misses


async def _sample_memory(pids: Sequence[int], seconds: float) -> list[float]:
    samples = []
    for _ in range(MEMORY_SAMPLES):
        await asyncio.sleep(seconds / MEMORY_SAMPLES)
        samples.append(resident_kb(pids))
    return samples


def _time_out(tables: Sequence[Table], seconds: float) -> asyncio.Future[list[float]]:
    """Spread their deadlines over the period. Gives how long after each one a player heard of it."""
    waits, rng = [], Random(15)
    for table in tables:
        wait = seconds * rng.uniform(0.1, 0.85)
        due, due_at = perf_counter() + wait, timezone.now() + timedelta(seconds=wait)
        Match.objects.filter(pk=table.match_id).update(due_at=due_at)
        waits.append(_lateness(table, table.seats[0].version + 1, due))
    return asyncio.gather(*waits)


async def _lateness(table: Table, version: int, due: float) -> float:
    try:
        await asyncio.wait_for(table.seats[0].hear(version), due + PATIENCE - perf_counter())
    except (Failure, TimeoutError):
        return math.inf
    return table.seats[0].heard_at - due
