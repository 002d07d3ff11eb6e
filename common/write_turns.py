"""Whose turn it is to write, where the database has room for one writer: first come, but moves first."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

#: After so many, another writer has a turn, so that no amount of play stops people from logging in.
URGENT_IN_A_ROW = 4

_is_urgent = ContextVar("is_urgent", default=False)


@contextmanager
def urgent() -> Iterator[None]:
    """For writes that a table waits for, which pass the others in the queue. Also a decorator."""
    token = _is_urgent.set(True)
    try:
        yield
    finally:
        _is_urgent.reset(token)


class WriteTurns:
    """A lock that is handed straight to the next in line."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._taken = False
        self._urgent: deque[threading.Event] = deque()
        self._others: deque[threading.Event] = deque()
        self._times_passed = 0

    @property
    def waiting(self) -> int:
        return len(self._urgent) + len(self._others)

    def take(self, *, seconds: float) -> bool:
        """False if the turn did not come in time."""
        with self._guard:
            if not self._taken:
                self._taken = True
                return True
            line = self._urgent if _is_urgent.get() else self._others
            line.append(called := threading.Event())
        try:
            called.wait(seconds)
        finally:
            with self._guard:
                if not called.is_set():
                    line.remove(called)
        return called.is_set()

    def end(self) -> None:
        with self._guard:
            if self._others and (not self._urgent or self._times_passed >= URGENT_IN_A_ROW):
                self._times_passed = 0
                self._others.popleft().set()
            elif self._urgent:
                self._times_passed += bool(self._others)
                self._urgent.popleft().set()
            else:
                self._taken = False
