"""Collects garbage by the clock, since a collection stops every table of a web process.

Python waits until objects have grown in number. Moves only replace them, so it would collect seldom, and
then take a tenth of a second over all the sockets' newest objects.

A full collection takes 0.3 seconds among 2,000 sockets, so in a crowd it waits for a lull. It can, because
sockets and requests undo their own cycles as they end, and little else lives long enough to need one.

If no lull comes, it runs after about 150 MB of growth.
"""

import gc
import sys
import threading
import time
from dataclasses import dataclass

SECONDS_BETWEEN_COLLECTIONS = 0.2
#: Whatever is in use at the last of these counts as old, be it only a page half drawn.
YOUNGEST_IN_A_ROW = 4
NEVER = 2**31 - 1

# Memory is counted in Python's blocks, of about 100 bytes.
GROWTH_WORTH_A_FULL_ONE = 50_000
#: Up to this much since the start, a full collection takes under 50 ms.
SMALL_HEAP = 250_000
GROWTH_THAT_CANNOT_WAIT = 1_500_000
#: The most of a core that a process uses in a lull.
LULL = 0.05
SECONDS_BETWEEN_LOOKS = 5


def start() -> None:
    """Call this once the application is loaded, so that no collection looks at its code."""
    gc.freeze()
    gc.set_threshold(10_000, YOUNGEST_IN_A_ROW, NEVER)  # for a sudden heap of garbage
    threading.Thread(target=_keep_collecting, name="gc_tuning", daemon=True).start()


@dataclass
class Heap:
    at_start: int
    #: The fewest blocks seen in use since the last full collection.
    least: int

    def collect_if_due(self, *, in_a_lull: bool) -> None:
        blocks = sys.getallocatedblocks()
        self.least = min(self.least, blocks)
        harmless = in_a_lull or blocks - self.at_start < SMALL_HEAP
        if blocks - self.least >= (GROWTH_WORTH_A_FULL_ONE if harmless else GROWTH_THAT_CANNOT_WAIT):
            gc.collect()
            self.least = sys.getallocatedblocks()


def _keep_collecting() -> None:
    heap = Heap(at_start=sys.getallocatedblocks(), least=sys.getallocatedblocks())
    while True:
        began, worked = time.monotonic(), time.process_time()
        while (seconds := time.monotonic() - began) < SECONDS_BETWEEN_LOOKS:
            for generation in [0] * YOUNGEST_IN_A_ROW + [1]:
                time.sleep(SECONDS_BETWEEN_COLLECTIONS)
                gc.collect(generation)
        heap.collect_if_due(in_a_lull=time.process_time() - worked < LULL * seconds)
