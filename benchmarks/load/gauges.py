"""What the site and the generator used while something was measured."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import perf_counter, process_time

from benchmarks.load import usage
from benchmarks.load.measure import describe_delays, watch_lag
from tests.running_site import Site

SECONDS_BETWEEN_READINGS = 5


@dataclass
class Gauges:
    seconds: float = 0
    site_cpu: float = 0
    generator_cpu: float = 0
    peak_mb: float = 0
    #: How late the generator's own timers were. Every figure includes as much.
    lags: list[float] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"In {self.seconds:.0f} s the site used {self.site_cpu / self.seconds:.1%} of a core,"
            f" and at most {self.peak_mb:.0f} MB.\n"
            f"The generator used {self.generator_cpu / self.seconds:.0%} of a core."
            f" Its lag in ms: {describe_delays(self.lags)}"
        )


@asynccontextmanager
async def gauged(site: Site) -> AsyncIterator[Gauges]:
    """The figures are there once it ends. They cover the site's own processes and their descendants."""
    gauges, pids = Gauges(), [process.pid for process in site.processes.values()]

    def read_memory() -> None:
        gauges.peak_mb = max(gauges.peak_mb, usage.peak_kb(pids) / 1000)

    async def watch_memory() -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_READINGS)
            await asyncio.to_thread(read_memory)

    gc.disable()  # or the generator's pauses would pass for the site's
    watchers = [asyncio.create_task(watch_lag(gauges.lags)), asyncio.create_task(watch_memory())]
    began, own, before = perf_counter(), process_time(), usage.cpu_seconds({"site": pids})["site"]
    try:
        yield gauges
    finally:
        gauges.seconds, gauges.generator_cpu = perf_counter() - began, process_time() - own
        gauges.site_cpu = usage.cpu_seconds({"site": pids})["site"] - before
        read_memory()
        for watcher in watchers:
            watcher.cancel()
        gc.enable()
