"""The CPU time and memory of other processes, from Linux's /proc."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import redis
from django.db import connection

from tests.processes import children_of
from tests.running_site import DATABASE_URL, REDIS_URL


def cpu_seconds(processes: Mapping[str, Iterable[int]]) -> dict[str, float]:
    """For each name, user and system time, with that of all descendants, living or ended."""
    return {name: sum(map(_ticks, pids)) / os.sysconf("SC_CLK_TCK") for name, pids in processes.items()}


def resident_kb(pids: Iterable[int]) -> float:
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    return pages * os.sysconf("SC_PAGE_SIZE") / 1000


def peak_kb(pids: Iterable[int]) -> float:
    """The sum of the most that each of these, and each living descendant, has ever had resident."""
    total = 0.0
    for pid in pids:
        with suppress(FileNotFoundError, ProcessLookupError):
            if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
                total += int(peak[1]) * 1.024 + peak_kb(children_of(pid))
    return total


def services() -> dict[str, list[int]]:
    """PostgreSQL and Redis, which must be on this machine."""
    found = {}
    if DATABASE_URL:
        found["PostgreSQL"] = [int(_stat(ask_postgres("SELECT pg_backend_pid()"))[1])]
    if REDIS_URL:
        found["Redis"] = [redis.from_url(REDIS_URL).info("server")["process_id"]]
    return found


def ask_postgres(query: str) -> int | str:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]


def _ticks(pid: int) -> int:
    try:
        return sum(map(int, _stat(pid)[11:15])) + sum(map(_ticks, children_of(pid)))
    except (FileNotFoundError, ProcessLookupError):
        return 0


def _stat(pid: int) -> list[str]:
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
