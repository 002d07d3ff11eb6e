"""Collects garbage by the clock, since a collection stops every table of a web process.

Python waits until objects have grown in number. Moves only replace them, so it would collect seldom, and
then take a tenth of a second over all the sockets' newest objects.
"""

import gc
import itertools
import threading
import time

SECONDS_BETWEEN_COLLECTIONS = 0.2
COLLECTIONS_BETWEEN_FULL_ONES = 600


def start() -> None:
    """Call this once the application is loaded, so that no collection looks at its code."""
    gc.freeze()
    gc.set_threshold(10_000, 10, COLLECTIONS_BETWEEN_FULL_ONES)  # for a sudden heap of garbage
    threading.Thread(target=_keep_collecting, name="collector", daemon=True).start()


def _keep_collecting() -> None:
    for number in itertools.count(1):
        time.sleep(SECONDS_BETWEEN_COLLECTIONS)
        gc.collect(1 if number % COLLECTIONS_BETWEEN_FULL_ONES else 2)
