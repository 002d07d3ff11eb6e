"""The site's long computations, in processes of lower priority. In a thread they would slow every table."""

import atexit
import threading
import time
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar, TypeVarTuple

from django.db import connection

from common.worker_process import WorkerProcess

T = TypeVar("T")
Args = TypeVarTuple("Args")

ATTEMPTS = 2


class ThoughtFailed(Exception):
    """The function raised, took too long, or lost its process twice."""


class Pool:
    def __init__(self, *, size: int, niceness: int) -> None:
        self._niceness = niceness
        self._free = threading.Semaphore(size)
        # Each is started when needed, so a quiet site only ever has one.
        self._idle: list[WorkerProcess] = []
        atexit.register(self._close_idle)

    def think(self, function: Callable[[*Args], T], *args: *Args, seconds: float) -> T:
        """The result of a pure function. It, its arguments and its result must be picklable.

        `seconds` includes any wait for a free process. Call it outside any transaction, which would keep
        its connection and its locks.
        """
        if not connection.in_atomic_block:
            connection.close_if_unusable_or_obsolete()  # one from a pool goes back to it
        result: T = self._call(function, args, seconds)
        return result

    def _call(self, function: Callable[..., Any], args: tuple[Any, ...], seconds: float) -> Any:
        deadline = time.monotonic() + seconds
        if not self._free.acquire(timeout=seconds):
            raise ThoughtFailed("Every process was busy for too long.")
        try:
            for _attempt in range(ATTEMPTS):
                try:
                    return self._call_once(function, args, deadline)
                except BrokenProcessPool:
                    if time.monotonic() >= deadline:
                        raise ThoughtFailed("It took too long.") from None
                    self._close_idle()  # what killed this one has probably killed them too
                except Exception as error:
                    raise ThoughtFailed(repr(error)) from error
            raise ThoughtFailed("Its process died.")
        finally:
            self._free.release()

    def _call_once(self, function: Callable[..., Any], args: tuple[Any, ...], deadline: float) -> Any:
        worker = self._take_idle() or WorkerProcess(niceness=self._niceness)
        alarm = threading.Timer(deadline - time.monotonic(), worker.kill)
        alarm.daemon = True
        alarm.start()
        try:
            worker.send(function, *args)
            return worker.receive()
        finally:
            alarm.cancel()
            if worker.is_idle:
                self._idle.append(worker)
            else:
                worker.close()  # it is dead, or the next caller would get this one's answer

    def _take_idle(self) -> WorkerProcess | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _close_idle(self) -> None:
        while worker := self._take_idle():
            worker.close()


# Two, so that one long draw holds up no other tournament. They go before the bots, which can think less.
_foreground = Pool(size=2, niceness=5)
_background = Pool(size=1, niceness=19)


def think(function: Callable[[*Args], T], *args: *Args, background: bool = False, seconds: float = 600) -> T:
    """`Pool.think` in the shared processes. `background` thoughts have their own, of the lowest priority."""
    return (_background if background else _foreground).think(function, *args, seconds=seconds)
