"""The cache of a site with several processes: Redis, or this process's memory while Redis is down.

It holds the rate limits, so an outage neither shuts people out nor lets passwords be guessed freely.
"""

import logging
import secrets
import time
from collections.abc import Callable
from functools import cache, lru_cache, partial, partialmethod
from typing import Any, Generic, TypeVar

from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

logger = logging.getLogger(__name__)

T = TypeVar("T")

SECONDS_TO_ANSWER = 1
SECONDS_BETWEEN_TRIES = 2


class _OneClient(RedisCacheClient):
    """Django makes a client for each command, which takes longer than the command."""

    _redis: Any = None

    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        self._redis = self._redis or super().get_client(key, write=True)
        return self._redis


class _Stores:
    def __init__(self, url: str) -> None:
        timeouts = {"socket_timeout": SECONDS_TO_ANSWER, "socket_connect_timeout": SECONDS_TO_ANSWER}
        self.redis = RedisCache(url, {"OPTIONS": timeouts})
        self.redis._class = _OneClient  # type: ignore[attr-defined]
        self.memory = LocMemCache(url, {"OPTIONS": {"MAX_ENTRIES": 50_000}})
        self.down_until = 0.0


# Django makes a backend for each request, and each would open a connection of its own.
_stores_for: Callable[[str], _Stores] = cache(_Stores)


class FallbackCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._stores = _stores_for(url)

    def _call(self, method: str, /, *args: Any, **kwargs: Any) -> Any:
        stores = self._stores
        if time.monotonic() >= stores.down_until:
            if stores.down_until:  # so that one caller waits to see whether it is back, and not all
                stores.down_until = time.monotonic() + SECONDS_BETWEEN_TRIES
            try:
                answer = getattr(stores.redis, method)(*args, **kwargs)
            except RedisError as error:
                logger.warning("Caching in this process alone: %r", error)
                stores.down_until = time.monotonic() + SECONDS_BETWEEN_TRIES
            else:
                stores.down_until = 0
                return answer
        return getattr(stores.memory, method)(*args, **kwargs)

    add = partialmethod(_call, "add")
    get = partialmethod(_call, "get")
    set = partialmethod(_call, "set")
    touch = partialmethod(_call, "touch")
    incr = partialmethod(_call, "incr")
    delete = partialmethod(_call, "delete")
    clear = partialmethod(_call, "clear")


class Memo(Generic[T]):
    """A function's result, which each process keeps for a few seconds, or until any of them says `forget`.

    Only a token is in the cache, so a large result is never pickled.
    """

    def __init__(self, read: Callable[[], T], seconds: int) -> None:
        self._key, self._seconds = f"memo:{read.__module__}.{read.__name__}", seconds
        self._read_for = lru_cache(maxsize=1)(lambda _token: read())

    def __call__(self) -> T:
        return self._read_for(caches["default"].get_or_set(self._key, secrets.token_hex, self._seconds))

    def forget(self) -> None:
        caches["default"].delete(self._key)


def for_seconds(seconds: int) -> Callable[[Callable[[], T]], Memo[T]]:
    return partial(Memo, seconds=seconds)
