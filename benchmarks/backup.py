"""A live table's moves while a site with 100,000 matches makes its automatic backup, and the memory for it.

Run `scripts/in-venv dev python -m benchmarks.backup`, under `scripts/with-services --durable` for PostgreSQL.

Each stored match has the moves of one of a few real ones. Those repeat too far apart for the zip to notice.
In all they take about 13 GB, and the backup half as much again.
"""

import argparse
import os
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings
from django.db import connection, transaction

from benchmarks.load.usage import peak_kb, resident_kb
from benchmarks.responsiveness import HumanTable, new_user
from benchmarks.stored_matches import fill
from config.server.backups import folder, snapshot
from games.matches.models import Match, Move
from tests import tables
from tests.running_site import Site, switch_database

REAL_MATCHES = 10
SECONDS_BETWEEN_MOVES = 0.05
SECONDS_IDLE = 10
MAX_P99_MS = 250
MAX_MB = 300


def store(matches: int, with_moves: int | None) -> None:
    fill(matches)
    made_up = list(Match.objects.values_list("pk", flat=True)[:with_moves])
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # `fill` chooses its own ids
            for table in ("accounts_user", "ratings_result"):
                cursor.execute(f"SELECT setval('{table}_id_seq', max(id)) FROM {table}")
        real = [tables.play_out(tables.start_match([new_user(), new_user()])).pk for _ in range(REAL_MATCHES)]
        own = [each.column for each in Move._meta.concrete_fields if each.name not in ("id", "match")]
        columns = ", ".join(map(connection.ops.quote_name, own))
        pairs = zip(made_up, cycle(real))
        while batch := list(islice(pairs, 500)):
            with transaction.atomic():
                cursor.executemany(
                    f"INSERT INTO matches_move (match_id, {columns}) "
                    f"SELECT %s, {columns} FROM matches_move WHERE match_id = %s",
                    batch,
                )
        cursor.execute(
            "CHECKPOINT" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)"
        )
    print(f"{matches:,} matches, {Move.objects.count():,} moves, {snapshot.expected_size() / 1e6:,.0f} MB")


def time_a_move(table: HumanTable) -> float:
    time.sleep(SECONDS_BETWEEN_MOVES)
    return 1000 * table.time_a_move()


def report(name: str, moves: list[float]) -> float:
    p99 = quantiles(moves, n=100, method="inclusive")[-1]
    print(f"{name}: {len(moves)} moves, median {median(moves):.0f} ms, p99 {p99:.0f}, worst {max(moves):.0f}")
    return p99


def measure(site: Site) -> bool:
    """The site finds a backup due as soon as the one that holds it off is deleted."""
    (holding_off := folder.new_file("tapete")).touch()
    table, ends = HumanTable(site.start()), time.monotonic() + SECONDS_IDLE
    idle, during, peak = [], [], 0.0
    while time.monotonic() < ends:
        idle.append(time_a_move(table))
    own, others = [process.pid for process in site.processes.values()], set(site.thinkers)
    before, began = resident_kb(own), time.monotonic()
    holding_off.unlink()
    while not (status := folder.status()).last_good:
        if status.failure:
            sys.exit(f"{status.failure.message} {status.failure.detail}")
        during.append(time_a_move(table))
        peak = max(peak, peak_kb(set(site.thinkers) - others))
    growth = max(resident_kb(own) - before, 0)
    report("Idle", idle)
    p99 = report("Backing up", during)
    print(
        f"It took {time.monotonic() - began:.0f} s, and the file has {status.last_good.size / 1e6:,.0f} MB."
    )
    print(
        f"Its process took {peak / 1000:.0f} MB at most, and the site's own grew by {growth / 1000:.0f} MB."
    )
    return p99 < MAX_P99_MS and 0 < peak < MAX_MB * 1000 - growth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--with-moves", type=int, help="how many of them have moves (default: all)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        settings.DATA_DIR = Path(data)
        site = Site(settings.DATA_DIR, slot=1)
        site.env["SECONDS_TO_BACKUP"] = "1"
        try:
            site.run("migrate")
            switch_database(site.database)
            store(arguments.matches, arguments.with_moves)
            passed = measure(site)
        finally:
            site.__exit__()
    if not passed:
        sys.exit(f"The limits are a p99 of {MAX_P99_MS} ms, and {MAX_MB} MB.")


if __name__ == "__main__":
    main()
