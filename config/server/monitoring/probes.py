"""Questions to the database and Redis that take no longer when those are down, or hang."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from django.db import Error, connection
from kombu.exceptions import KombuError
from redis import RedisError

T = TypeVar("T")

SECONDS_TO_ANSWER = 1.5


class Probe(Generic[T]):
    """Has one thread, so an outage ties up one connection however often it is asked."""

    def __init__(self, question: Callable[[], T]) -> None:
        self._question = question
        self._thread = ThreadPoolExecutor(1, "probe")

    def __call__(self) -> T | None:
        """The answer, or None if there is none in time."""
        answer = self._thread.submit(self._ask)
        try:
            return answer.result(SECONDS_TO_ANSWER)
        except (TimeoutError, Error, KombuError, RedisError):
            answer.cancel()
            return None

    def _ask(self) -> T:
        try:
            return self._question()
        finally:
            connection.close()
