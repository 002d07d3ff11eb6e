"""Notices when the machine's clock is set, by comparing it with one that nobody can set."""

import sys
import time
from datetime import timedelta

from django.dispatch import Signal

#: Sent with `by`, in the transaction that moves the matches' deadlines, before any match is locked.
stepped = Signal()

SMALLEST_STEP = timedelta(seconds=1)


def _uptime() -> float:
    """It counts a machine's sleep too, which is an outage and not a step."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def _booted_at() -> float:
    """A thread can lose its turn between two readings, but hardly three times running."""
    return max(time.time() - _uptime() for _ in range(3))


_settled = _booted_at()


def pending_step() -> timedelta:
    """How far the clock has been set, forward or back, since this process last settled."""
    step = timedelta(seconds=_booted_at() - _settled)
    return step if abs(step) > SMALLEST_STEP else timedelta()


def settle(step: timedelta) -> None:
    global _settled
    if pending_step():  # or another thread has
        _settled += step.total_seconds()
