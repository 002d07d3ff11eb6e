"""One measured period of play: its moves, its delays and what it cost each process.

A delay runs from when a move was due until the other seat has read it. A cost is the CPU time of all the
site's processes.
"""

import asyncio
import gc
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter, process_time

from benchmarks.load.play import Pace, Room
from benchmarks.load.usage import cpu_seconds

LAG_PERIOD = 0.05
MAX_DELAY_MS = 100
MAX_DIFFERENCE = 0.2


def compare_costs(ratio: float, what: str) -> list[str]:
    print(verdict := f"A move {what} costs {ratio:.2f} times as much.")
    return [] if abs(ratio - 1) <= MAX_DIFFERENCE else [f"{verdict} The limit is {MAX_DIFFERENCE:.0%}."]


def percentile_ms(seconds: Sequence[float], percent: float) -> float:
    return 1000 * sorted(seconds)[math.ceil(len(seconds) * percent / 100) - 1] if seconds else math.inf


def describe_delays(seconds: Sequence[float], *, tail: int = 99) -> str:
    middle, high, worst = (percentile_ms(seconds, percent) for percent in (50, tail, 100))
    return f"p50 {middle:.1f}, p{tail} {high:.1f}, worst {worst:.1f}"


def under(limit: float, figure: float, what: str, unit: str) -> list[str]:
    """The miss, if it is one."""
    return [] if figure < limit else [f"{what} is {figure:.1f} {unit}, and should be under {limit}"]


@dataclass
class Period:
    seconds: float
    delays: list[float]
    finished: int
    errors: list[str]
    cpu: dict[str, float]
    generator_cpu: float
    lags: list[float]

    @property
    def rate(self) -> float:
        return len(self.delays) / self.seconds

    @property
    def p99(self) -> float:
        return percentile_ms(self.delays, 99)

    @property
    def cost(self) -> float:
        """The server's CPU milliseconds a move, in all its processes."""
        return self.a_move(sum(self.cpu.values()))

    def a_move(self, seconds: float) -> float:
        return 1000 * seconds / len(self.delays) if self.delays else math.inf

    def misses(self, *, timed: bool = False) -> Iterator[str]:
        yield from self.errors
        if timed and self.p99 >= MAX_DELAY_MS:
            yield f"p99 to the other seat is {self.p99:.0f} ms, and should be under {MAX_DELAY_MS}"

    def __str__(self) -> str:
        costs = ", ".join(f"{name} {self.a_move(seconds):.2f}" for name, seconds in self.cpu.items())
        return (
            f"{self.rate:.0f} moves a second ({len(self.delays)} in {self.seconds:.1f} s),"
            f" {self.finished} matches finished, errors: {'; '.join(self.errors) or 'none'}\n"
            f"  ms to the other seat: {describe_delays(self.delays)}\n"
            f"  CPU ms a move: {costs}; in all {self.cost:.2f}\n"
            f"  generator: {self.a_move(self.generator_cpu):.2f} CPU ms a move,"
            f" p99 lag {percentile_ms(self.lags, 99):.1f} ms"
        )


async def measure(room: Room, pace: Pace) -> Period:
    """It ends when every move is found in the database, so a move counts only once it is stored."""
    gc.freeze()  # or a collection over Django's objects would pass for the server's delay
    lags: list[float] = []
    before = cpu_seconds(room.contender.processes)
    watching = asyncio.create_task(watch_lag(lags))
    began, own = perf_counter(), process_time()
    tally = await room.play(pace)
    own = process_time() - own
    watching.cancel()
    gc.unfreeze()
    await room.check_stored()
    elapsed = perf_counter() - began
    cpu = {name: after - before[name] for name, after in cpu_seconds(room.contender.processes).items()}
    return Period(elapsed, tally.delays, tally.finished, room.errors, cpu, own, lags)


async def watch_lag(lags: list[float]) -> None:
    while True:
        due = perf_counter() + LAG_PERIOD
        await asyncio.sleep(LAG_PERIOD)
        lags.append(perf_counter() - due)
