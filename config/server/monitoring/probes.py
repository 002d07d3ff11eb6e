"""Questions to the database, Redis and the disk that take no longer when those are down, or hang."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, Error, connections
from kombu.exceptions import KombuError
from redis import RedisError

T = TypeVar("T")

SECONDS_TO_ANSWER = 1.5


class Probe(Generic[T]):
    """Whoever asks while the question is open shares its answer, so an outage ties up one thread."""

    def __init__(self, question: Callable[[], T]) -> None:
        self._question = question
        self._lock = threading.Lock()
        self._answer: Future[T] | None = None

    def __call__(self) -> T | None:
        """The answer, or None if there is none in time."""
        return self.start()()

    def start(self) -> Callable[[], T | None]:
        """Asks now, and gives the function that waits for the answer. So several can wait at once."""
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        with self._lock:
            if self._answer is None or self._answer.done():
                self._answer = Future()
                threading.Thread(target=self._ask, args=[self._answer], name="probe", daemon=True).start()
            answer = self._answer

        def wait() -> T | None:
            try:
                return answer.result(deadline - time.monotonic())
            except (TimeoutError, Error, KombuError, RedisError):
                return None

        return wait

    def _ask(self, answer: Future[T]) -> None:
        # Outside the pool, or a crowd that had taken every connection would pass for a hung database.
        own = connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS].copy()
        own.settings_dict["OPTIONS"].pop("pool", None)
        try:
            try:
                found = self._question()
            finally:
                own.close()
        except Exception as error:
            answer.set_exception(error)
        else:
            answer.set_result(found)
