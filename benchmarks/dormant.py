"""What the sweep, the lobby and a live move cost with 50,000 dormant slow matches, and with none.

Run `scripts/in-venv dev python -m benchmarks.dormant`, under `scripts/with-services` for PostgreSQL, whose
own CPU time counts too. Both sites have the same small club, with new slow tables enough to fill the lobby.
With `--plans` it also prints how the database runs each query.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import django
from django.db import connection

from benchmarks.pages import switch_to, throwaway_database

DORMANT = 50_000
ROUNDS = 6
TIMES_A_ROUND = 5
MAX_GROWTH = 1.2


def cpu_seconds() -> Callable[[], float]:
    """A clock of this process's CPU time, and that of the PostgreSQL process that serves it."""
    if connection.vendor != "postgresql":
        return time.process_time
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        server = Path(f"/proc/{cursor.fetchone()[0]}/schedstat")
    return lambda: time.process_time() + int(server.read_text().split()[0]) / 1e9


def milliseconds(prepare: Callable[[], Callable[[], object]]) -> float:
    clock, work = cpu_seconds(), prepare()
    began = clock()
    work()
    return 1000 * (clock() - began)


def print_plans(work: Callable[[], object]) -> None:
    queries = {}

    def note(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: object) -> Any:
        if not many and sql.split()[0] in ("SELECT", "UPDATE", "WITH"):
            queries[sql] = values
        return execute(sql, values, many, context)

    with connection.execute_wrapper(note):
        work()
    with connection.cursor() as cursor:
        for sql, values in queries.items():
            cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}", values)
            print(" ".join(sql.split())[-160:], *(row[-1] for row in cursor.fetchall()), sep="\n    ")


def compare(stack: ExitStack, *, plans: bool) -> float:
    """Prints a table, and gives the most that any cost grew."""
    from benchmarks.dormant_club import Club

    clubs = {}
    for dormant in (0, DORMANT):
        name = stack.enter_context(throwaway_database(dormant))
        clubs[name] = Club(dormant, players_for=DORMANT)

    times: defaultdict[str, list[list[float]]] = defaultdict(lambda: [[], []])
    # The sites take turns, so that other work on the machine weighs on both alike.
    for _ in range(ROUNDS):
        for side, (name, club) in enumerate(clubs.items()):
            switch_to(name)
            for label, prepare in club.work.items():
                prepare()()  # which warms the new connection
                times[label][side] += [milliseconds(prepare) for _ in range(TIMES_A_ROUND)]

    for label, prepare in club.work.items() if plans else ():
        print(f"--- {label}")
        print_plans(prepare())
    print(f"{connection.vendor}, median ms of CPU with none and with {DORMANT:,} dormant matches")
    growths = []
    for label, sides in times.items():
        without, among = map(median, sides)
        growths.append(among / without)
        print(f"{label:28} {without:6.2f} {among:6.2f} ({among / without:.2f} times)")
    return max(growths)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plans", action="store_true")
    arguments = parser.parse_args()
    with ExitStack() as cleanup:
        os.environ["TAPETE_DATA_DIR"] = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="tapete-"))
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        django.setup()
        if compare(cleanup, plans=arguments.plans) > MAX_GROWTH:
            sys.exit(f"Something cost more than {MAX_GROWTH} times as much.")
