"""Makes sure that a process which is told to stop does, whatever its threads are waiting for."""

import faulthandler
import os
import sys
from contextlib import suppress
from functools import cache
from typing import NoReturn

from django.db import Error, connection

#: What work in hand is given, and then the whole process.
SECONDS_TO_FINISH = 2
SECONDS_TO_STOP = 8


@cache  # so that a second signal does not put it off
def set_deadline() -> None:
    """Past it, the process prints where each thread is stuck and exits with 1. Safe in a signal handler."""
    faulthandler.dump_traceback_later(SECONDS_TO_STOP, exit=True)


def leave() -> NoReturn:
    """Python's own exit waits for every pool's threads, and for ever if one awaits the stopped event loop.

    All that they write is in transactions, so they may be cut off at any moment.
    """
    if connection.vendor == "sqlite":
        # As closing every connection would, so that a copy of the one file is a whole backup.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=2000")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(0)
