"""Counts the open sockets of each user or network, over all the web processes.

Each process keeps its own count, and a copy in Redis that expires unless it is renewed. So a killed
process is soon forgotten, and while Redis is down each goes by what it holds itself.
"""

import asyncio
import contextvars
import logging
import time
import uuid
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis

logger = logging.getLogger(__name__)

SECONDS_KEPT = 15
SECONDS_BETWEEN_RENEWALS = 5
SECONDS_TO_ANSWER = 1
SECONDS_BETWEEN_TRIES = 2

_PROCESSES = "sockets:processes"
# Stores this process's count for one owner, and returns the sum of the other processes'.
_EXCHANGE = """
local processes, mine, owner, count, seconds = KEYS[1], KEYS[2], ARGV[1], ARGV[2], ARGV[3]
if count == '0' then redis.call('HDEL', mine, owner) else redis.call('HSET', mine, owner, count) end
redis.call('EXPIRE', mine, seconds)
redis.call('SADD', processes, mine)
local elsewhere = 0
for _, process in ipairs(redis.call('SMEMBERS', processes)) do
    if redis.call('EXISTS', process) == 0 then
        redis.call('SREM', processes, process)
    elseif process ~= mine then
        elsewhere = elsewhere + (redis.call('HGET', process, owner) or 0)
    end
end
return elsewhere
"""


class Census:
    def __init__(self, redis_url: str) -> None:
        """With no URL, this process is the only one."""
        self._here: Counter[str] = Counter()
        self._key = f"sockets:{uuid.uuid4().hex}"
        self._redis: Any = None
        if redis_url:
            self._redis = Redis.from_pool(BlockingConnectionPool.from_url(redis_url, max_connections=8))
        self._down_until = 0.0
        self._renewals: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def place(self, owner: str, limit: int) -> AsyncIterator[bool]:
        """Whether `owner` has room for one more socket, which then counts until the block ends."""
        if self._here[owner] >= limit:
            yield False
            return
        self._here[owner] += 1
        try:
            here = self._here[owner]
            if admitted := here + await self._exchange(owner) <= limit:
                yield True
        finally:
            self._here[owner] -= 1
            if not self._here[owner]:
                del self._here[owner]
            await self._exchange(owner)
        if not admitted:
            yield False

    async def _exchange(self, owner: str) -> int:
        if self._redis is None:
            return 0
        if self._here and (self._renewals is None or self._renewals.done()):
            self._renewals = asyncio.create_task(self._keep_renewing(), context=contextvars.Context())
        arguments = (_PROCESSES, self._key, owner, self._here[owner], SECONDS_KEPT)
        return await self._ask(lambda: self._redis.eval(_EXCHANGE, 2, *arguments)) or 0

    async def _keep_renewing(self) -> None:
        while self._here:
            await asyncio.sleep(SECONDS_BETWEEN_RENEWALS)
            await self._ask(self._write_all)

    async def _write_all(self) -> None:
        """Every count again, which mends whatever Redis lost or heard out of order."""
        steps = self._redis.pipeline().delete(self._key)
        if self._here:
            steps.hset(self._key, mapping=self._here).expire(self._key, SECONDS_KEPT)
            steps.sadd(_PROCESSES, self._key)
        await steps.execute()

    async def _ask(self, question: Callable[[], Awaitable[Any]]) -> Any:
        if time.monotonic() < self._down_until:
            return None
        try:
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                return await question()
        except (RedisError, OSError) as error:
            if time.monotonic() >= self._down_until:
                logger.warning("Counting the sockets of this process alone: %r", error)
            self._down_until = time.monotonic() + SECONDS_BETWEEN_TRIES
            return None
