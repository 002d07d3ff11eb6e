"""Which of the machine's cores the site's processes run on.

Python runs one thread at a time, and offers the turn at every query and every write to a socket. A thread
on another core always takes it, so under load a process spends much of its time handing it back and forth.
On one core the offer mostly goes unheard.
"""

import os
import random
import socket
from contextlib import suppress
from functools import cache

#: As they were when this process started. Only Linux tells.
_ALLOWED = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()


def cores() -> int:
    return len(_ALLOWED) or os.cpu_count() or 1


@cache  # which keeps the claim open
def keep_to_one_core() -> socket.socket | None:
    """For this thread and all that it starts. Each process claims its own, while there are any left."""
    for core in random.sample(sorted(_ALLOWED), len(_ALLOWED)):
        claim = socket.socket(socket.AF_UNIX)
        try:
            claim.bind(f"\0tapete-core-{core}")  # a name with no file, which ends with this process
            os.sched_setaffinity(0, {core})
        except OSError:
            claim.close()
        else:
            return claim
    return None


def use_any_core(process_id: int = 0) -> None:
    """For another process, or for this thread if its work needs no turn."""
    if _ALLOWED:
        with suppress(OSError):  # the process may have ended
            os.sched_setaffinity(process_id, _ALLOWED)
