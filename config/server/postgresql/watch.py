"""Tells a PostgreSQL that hangs from one that is busy, so that nobody waits for the first without end.

A time limit on statements would not do: a hung server enforces none, and a migration may rightly take long.
So a slow statement makes us try a new connection, and all give up only if that gets no answer either.

A statement is slow once it has waited a second.
"""

import math
import threading
import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")

SECONDS_TO_SUSPECT = 1
SECONDS_TO_CONNECT = 4
#: Small writes may still succeed on a full disk, so only time shows that it has room again.
SECONDS_TO_STAY_FULL = 30


class Watch:
    def __init__(self) -> None:
        self.address: dict[str, Any] = {}
        self.hung = False
        self._checking = threading.Lock()
        self._full_at = -math.inf

    @property
    def disk_is_full(self) -> bool:
        return time.monotonic() - self._full_at < SECONDS_TO_STAY_FULL

    def note_full_disk(self) -> None:
        self._full_at = time.monotonic()

    def suspect(self) -> None:
        if self._checking.acquire(blocking=False):
            threading.Thread(target=self._check, name="database watch", daemon=True).start()

    def refuse_if_hung(self) -> None:
        if self.hung:
            raise psycopg.OperationalError("PostgreSQL does not answer")

    def _check(self) -> None:
        try:
            while not self._answers():
                self.hung = True
            self.hung = False
            time.sleep(SECONDS_TO_SUSPECT)
        finally:
            self._checking.release()

    def _answers(self) -> bool:
        try:
            psycopg.connect(**self.address).close()
        except psycopg.Error as error:
            return not isinstance(error, psycopg.errors.ConnectionTimeout)  # a refusal is an answer
        return True


watch = Watch()


class WatchedConnection(psycopg.Connection[Any]):
    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        try:
            return super().wait(self._unless_hung(gen), *args, **kwargs)
        except psycopg.errors.DiskFull:
            watch.note_full_disk()
            raise

    def _unless_hung(self, exchange: PQGen[T]) -> PQGen[T]:
        """psycopg resumes an exchange ten times a second, even when the socket has nothing for it."""
        suspect_at = time.monotonic() + SECONDS_TO_SUSPECT
        try:
            wanted = next(exchange)
            while True:
                ready = yield wanted
                if not ready and time.monotonic() > suspect_at:
                    watch.suspect()
                    if watch.hung:
                        self.pgconn.finish()
                        raise psycopg.OperationalError("PostgreSQL does not answer")
                wanted = exchange.send(ready)
        except StopIteration as end:
            answer: T = end.value
            return answer
