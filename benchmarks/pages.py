"""History, profile and leaderboard on a small site and on one ten times its size.

Run `scripts/in-venv dev python -m benchmarks.pages`, under `scripts/with-services` for PostgreSQL.

The pages are those of a player who is in a tenth of the matches.
"""

import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median

import django
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

SIZES = (10_000, 100_000)
ROUNDS = 5
REQUESTS_A_ROUND = 8
MAX_GROWTH = 2


def switch_to(name: str) -> None:
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["NAME"] = name


@contextmanager
def throwaway_database(size: int) -> Iterator[str]:
    original, name = connection.settings_dict["NAME"], f"tapete_pages_{size}"
    if connection.vendor == "sqlite":
        name = str(settings.DATA_DIR / name)
    connection.settings_dict["TEST"]["NAME"] = name
    switch_to(original)
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        yield name
    finally:
        switch_to(name)
        connection.creation.destroy_test_db(original, verbosity=0)


def measure(client: Client, path: str) -> tuple[float, float]:
    """Elapsed and CPU milliseconds."""
    started, cpu = time.perf_counter(), time.process_time()
    if (status := client.get(path).status_code) != 200:
        sys.exit(f"{path} answered {status}.")
    return 1000 * (time.perf_counter() - started), 1000 * (time.process_time() - cpu)


def compare(stack: ExitStack) -> float:
    """Prints a table, and gives the most that any page's time grew."""
    from accounts.models import User
    from benchmarks.stored_matches import REGULAR, fill

    sites = {}
    for size in SIZES:
        name = stack.enter_context(throwaway_database(size))
        fill(size)
        sites[size] = name, (client := Client(SERVER_NAME="localhost"))
        client.force_login(User.objects.get(username=REGULAR))

    pages = {"History": "/history/", "Profile": f"/@{REGULAR}/", "Leaderboard": "/leaderboards/"}
    times: defaultdict[tuple[str, int], list[tuple[float, float]]] = defaultdict(list)
    queries = {}
    # The sizes take turns, so that other work on the machine weighs on both alike.
    for size in SIZES * ROUNDS:
        name, client = sites[size]
        switch_to(name)
        for page, path in pages.items():
            with CaptureQueriesContext(connection) as warming_up:
                measure(client, path)
            queries[page] = len(warming_up)
            times[page, size] += [measure(client, path) for _ in range(REQUESTS_A_ROUND)]

    print(f"{connection.vendor}, median ms at {SIZES[0]:,} and {SIZES[1]:,} matches")
    growths = []
    for page in pages:
        line = f"{page:12} {queries[page]:2} queries"
        for clock, label in enumerate(("elapsed", "CPU")):
            small, large = (median(each[clock] for each in times[page, size]) for size in SIZES)
            growths.append(large / small)
            line += f"   {label} {small:5.1f} {large:5.1f} ({large / small:.2f} times)"
        print(line)
    return max(growths)


if __name__ == "__main__":
    with ExitStack() as cleanup:
        os.environ["TAPETE_DATA_DIR"] = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="tapete-"))
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        django.setup()
        if compare(cleanup) > MAX_GROWTH:
            sys.exit(f"A page took more than {MAX_GROWTH} times as long.")
