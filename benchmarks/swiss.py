"""Time a Swiss draw for 50 and 500 entrants, and the standings of the largest fields."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from time import perf_counter, process_time
from typing import TypeVar

from tournaments.formats import catalog
from tournaments.formats.snapshot import MAX_ENTRANTS, Entrant, Format, Plan, Snapshot, Table

T = TypeVar("T")

LIMIT_SECONDS = 5
PLANS = {
    "Swiss": Plan(format=Format.SWISS),
    "Swiss, tables of 4": Plan(format=Format.SWISS, table_size=4),
    "Lives": Plan(format=Format.LIVES),
}


def timed(work: Callable[[], T]) -> tuple[T, tuple[float, float]]:
    """The result, with the seconds of CPU and those elapsed."""
    cpu, clock = process_time(), perf_counter()
    return work(), (process_time() - cpu, perf_counter() - clock)


def decided(table: Table, lot: Random) -> Table:
    places = tuple(lot.sample(range(1, len(table.entrants) + 1), len(table.entrants)))
    return replace(table, places=places, scores=tuple(21 if at == 1 else lot.randrange(21) for at in places))


def played(plan: Plan, size: int) -> tuple[Snapshot, tuple[float, float]]:
    """A whole tournament with random results, and the time of its slowest draw."""
    lot = Random(size)
    event = Snapshot(plan=plan, entrants=tuple(Entrant(id=seed, seed=seed) for seed in range(1, size + 1)))
    slowest = (0.0, 0.0)
    while True:
        drawn, took = timed(partial(catalog.next_round, event))
        if drawn is None:
            return event, slowest
        slowest = max(slowest, took)
        tables = tuple(decided(table, lot) for table in drawn.tables)
        event = replace(event, rounds=(*event.rounds, replace(drawn, tables=tables)))


def measure(name: str, plan: Plan, size: int) -> float:
    event, draw = played(plan, size)
    _, ranking = timed(partial(catalog.standings, event))
    times = " | ".join(f"{cpu * 1000:.0f} ({elapsed * 1000:.0f})" for cpu, elapsed in (draw, ranking))
    print(f"| {name} | {size} | {len(event.rounds)} | {times} |", flush=True)
    return draw[1]


def main() -> None:
    print("| Format | Entrants | Rounds | Slowest draw, ms of CPU (elapsed) | Final standings |")
    print("|---|---|---|---|---|")
    slowest = max(measure(name, plan, size) for name, plan in PLANS.items() for size in (50, 500))
    measure("Round robin", Plan(format=Format.ROUND_ROBIN), MAX_ENTRANTS)
    if slowest >= LIMIT_SECONDS:
        sys.exit(f"A draw took {slowest:.1f} s, and the limit is {LIMIT_SECONDS}.")


if __name__ == "__main__":
    main()
