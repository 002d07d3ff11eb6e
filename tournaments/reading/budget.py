"""Bounds the share of a core that keeping one tournament's pages up to date can take.

Reading and drawing get a twentieth of a core for each tournament. Past that, onlookers see the previous board
for up to ten seconds, but never someone who has just acted, or an organiser who loads a page.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

SHARE_OF_A_CORE = 0.05
#: What may be spent at once. Only a large event in mid-round ever spends it all.
BURST_SECONDS = 0.4
MAX_LAG_SECONDS = 10


class Budget:
    def __init__(self) -> None:
        self._paid_off_at = 0.0

    @property
    def is_spent(self) -> bool:
        return (self._paid_off_at - time.monotonic()) * SHARE_OF_A_CORE > BURST_SECONDS

    @contextmanager
    def charging(self) -> Iterator[None]:
        began = time.thread_time()
        yield
        now, used = time.monotonic(), time.thread_time() - began
        owed = max(self._paid_off_at - now, 0) + used / SHARE_OF_A_CORE
        # Pages that are asked for are drawn even on a spent budget, and must not hold news up for long.
        self._paid_off_at = now + min(owed, BURST_SECONDS / SHARE_OF_A_CORE + MAX_LAG_SECONDS)
