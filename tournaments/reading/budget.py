"""Bounds the share of a core that keeping one tournament's pages up to date can take."""

import threading
import time

SHARE_OF_A_CORE = 0.1
#: What may be spent at once. Only a large event in mid-round ever spends it all.
BURST_SECONDS = 0.4
MAX_LAG_SECONDS = 10


class Budget:
    """Work is done `with` it: by one thread at a time, so that none repeats another's, and on account."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._began = 0.0
        self._paid_off_at = 0.0

    @property
    def is_spent(self) -> bool:
        return (self._paid_off_at - time.monotonic()) * SHARE_OF_A_CORE > BURST_SECONDS

    def __enter__(self) -> None:
        self._lock.acquire()
        self._began = time.thread_time()

    def __exit__(self, *_: object) -> None:
        # Pages that are asked for are drawn even on a spent budget, and must not hold news up for long.
        now, used = time.monotonic(), time.thread_time() - self._began
        owed = max(self._paid_off_at - now, 0) + used / SHARE_OF_A_CORE
        self._paid_off_at = now + min(owed, BURST_SECONDS / SHARE_OF_A_CORE + MAX_LAG_SECONDS)
        self._lock.release()
