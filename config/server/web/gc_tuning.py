"""Collects garbage by the clock, since a collection stops every table of a web process.

Python waits until objects have grown in number. Moves only replace them, so it would collect seldom, and
then take a tenth of a second over all the sockets' newest objects.
"""

import gc
import sys
import threading
import time

SECONDS_BETWEEN_COLLECTIONS = 0.2
COLLECTIONS_BETWEEN_FULL_ONES = 600
#: Among 2,000 sockets a full collection takes 0.3 seconds, and little but closed sockets needs one.
GROWTH_WORTH_A_FULL_ONE = 1.05
#: So that one is followed by two minutes with none. A small site's are quick, and clear up after its pages.
REST_FOR_EACH_SECOND_TAKEN = 400
MAX_REST = SECONDS_BETWEEN_COLLECTIONS * COLLECTIONS_BETWEEN_FULL_ONES


def start() -> None:
    """Call this once the application is loaded, so that no collection looks at its code."""
    gc.freeze()
    gc.set_threshold(10_000, 10, COLLECTIONS_BETWEEN_FULL_ONES)  # for a sudden heap of garbage
    threading.Thread(target=_keep_collecting, name="gc_tuning", daemon=True).start()


def collect_all_if_grown(least: int) -> int:
    """Takes and returns the fewest blocks of memory seen in use since the last full collection."""
    if (blocks := sys.getallocatedblocks()) < least * GROWTH_WORTH_A_FULL_ONE:
        return min(least, blocks)
    gc.collect()
    return sys.getallocatedblocks()


def _keep_collecting() -> None:
    least = sys.getallocatedblocks()
    rested_at = 0.0
    while True:
        time.sleep(SECONDS_BETWEEN_COLLECTIONS)
        gc.collect(1)
        if time.monotonic() >= rested_at:
            started = time.thread_time()
            least = collect_all_if_grown(least)
            rest = (time.thread_time() - started) * REST_FOR_EACH_SECOND_TAKEN
            rested_at = time.monotonic() + min(rest, MAX_REST)
