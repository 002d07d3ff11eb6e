"""Which of the machine's cores the site's processes run on. Only Linux lets them choose.

Python runs one thread at a time, and offers the turn at every query and every write to a socket. A thread
on another core always takes it, so under load a process spends much of its time handing it back and forth.
On one core the offer mostly goes unheard.
"""

import os
import random
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

SECONDS_BETWEEN_LOOKS = 2
#: The share of a core that a move must gain.
WORTH_MOVING = 0.4

#: As they were when this process started.
_ALLOWED = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()


def cores() -> int:
    return len(_ALLOWED) or os.cpu_count() or 1


def keep_to_one_core() -> None:
    """All this process's threads move together, whenever something else crowds their core."""
    if len(_ALLOWED) > 1:
        threading.Thread(target=_keep_choosing, name="cores", daemon=True).start()


def use_any_core(native_id: int) -> None:
    """For a child process, which is born on its parent's, or a thread whose work needs no turn."""
    if _ALLOWED:
        with suppress(OSError):  # it may have ended
            os.sched_setaffinity(native_id, _ALLOWED)


def best_core(current: int, room: Mapping[int, float]) -> int:
    """`room` is the share of each core that other processes leave free."""
    roomiest = max(room, key=room.__getitem__)
    return roomiest if room[roomiest] - room[current] > WORTH_MOVING else current


def _keep_choosing() -> None:
    core = random.choice(sorted(_ALLOWED))
    _move(_ALLOWED, {core})
    try:
        while True:
            # Unevenly, or two processes on one core would leave it together.
            room = _room_over(SECONDS_BETWEEN_LOOKS * random.uniform(0.5, 1.5), own=core)
            if (best := best_core(core, room)) != core:
                _move({core}, {best})
                core = best
    except (OSError, KeyError):  # the system does not tell, or has taken a core away
        _move({core}, _ALLOWED)


def _move(old: set[int], new: set[int]) -> None:
    """Threads that were let roam stay free, and new ones are born where their maker is."""
    for thread in threading.enumerate():
        with suppress(OSError):
            if thread.native_id and os.sched_getaffinity(thread.native_id) == old:
                os.sched_setaffinity(thread.native_id, new)


def _room_over(seconds: float, *, own: int) -> dict[int, float]:
    before, worked = _idle_seconds(), time.process_time()
    time.sleep(seconds)
    after = _idle_seconds()
    after[own] += time.process_time() - worked
    return {core: (after[core] - before[core]) / seconds for core in _ALLOWED}


def _idle_seconds() -> dict[int, float]:
    """With the time given to processes of low priority, such as the bots'."""
    rows = map(str.split, Path("/proc/stat").read_text().splitlines()[1:])
    return {
        int(name[3:]): (int(ticks[1]) + int(ticks[3]) + int(ticks[4])) / os.sysconf("SC_CLK_TCK")
        for name, *ticks in rows
        if name.startswith("cpu")
    }
