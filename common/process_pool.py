"""Long computations, in processes of lower priority. In a thread they would slow every live table.

`multiprocessing` won't do: its children import the main module, and so Django, they outlive a parent that
is killed, and the death of one breaks its whole pool.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from django.db import connection

T = TypeVar("T")
Args = TypeVarTuple("Args")

ATTEMPTS = 2


class ThoughtFailed(Exception):
    """The function raised, took too long, or lost its process twice."""


class Thinker:
    """One process, started by the first call and again by the first after its death."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, call: bytes, deadline: float) -> Any:
        for _attempt in range(ATTEMPTS):
            try:
                result, failure = self._exchange(call, deadline)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                if time.monotonic() >= deadline:
                    raise ThoughtFailed("It took too long.") from None
            except BaseException:
                self.stop()  # or the next caller would get this one's answer
                raise
            else:
                if failure:
                    raise ThoughtFailed(failure)
                return result
        raise ThoughtFailed("Its process died, or could not start.")

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _exchange(self, call: bytes, deadline: float) -> Any:
        process = self._process = self._process or self._start()
        assert process.stdin
        assert process.stdout
        alarm = threading.Timer(deadline - time.monotonic(), process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            pickle.dump(call, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            alarm.cancel()

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-m", "common.thinker", str(self._niceness)],
            # So that it finds this `games`, and not one in whichever folder the site was started from.
            cwd=Path(__file__).resolve().parents[1],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Out of Ctrl-C's reach. Not a new session, to which Linux would give a full share of the CPU.
            process_group=0,
        )


class Pool:
    def __init__(self, *, size: int, niceness: int) -> None:
        self._free = threading.Semaphore(size)
        # A stack, so that a quiet site only ever starts one.
        self._idle = [Thinker(niceness) for _ in range(size)]

    def call(self, call: bytes, seconds: float) -> Any:
        deadline = time.monotonic() + seconds
        if not self._free.acquire(timeout=seconds):
            raise ThoughtFailed("Every process was busy for too long.")
        thinker = self._idle.pop()
        try:
            return thinker.call(call, deadline)
        finally:
            self._idle.append(thinker)
            self._free.release()

    def stop_idle(self) -> None:
        for thinker in self._idle:
            thinker.stop()


# At least two, so that a long draw leaves one for the bots.
_foreground = Pool(size=min(max(os.cpu_count() or 0, 2), 4), niceness=10)
_background = Pool(size=1, niceness=19)
atexit.register(_foreground.stop_idle)
atexit.register(_background.stop_idle)


def think(function: Callable[[*Args], T], *args: *Args, background: bool = False, seconds: float = 600) -> T:
    """The result of a pure function. It, its arguments and its result must be picklable.

    `background` thoughts have their own process, of the lowest priority. `seconds` includes any wait for
    a free process. Call it outside any transaction, which would keep its connection and its locks.
    """
    if not connection.in_atomic_block:
        connection.close()
    result: T = (_background if background else _foreground).call(pickle.dumps((function, args)), seconds)
    return result
