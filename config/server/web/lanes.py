"""The bound on requests in progress. Each kind has a few threads and a short queue, so none stalls another.

Python runs one thread at a time, so more threads would serve no more pages, and would only delay the moves.
"""

import asyncio
import re
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.http import HttpRequest
from prometheus_client import Gauge

T = TypeVar("T")

#: Under the ten seconds after which Daphne complains of a request whose client has left.
SECONDS_TO_WAIT = 8
#: A request that takes longer is slow, or waits for a lock, and another may start beside it.
SECONDS_TO_HOLD_UP_OTHERS = 0.25
#: Every player of the largest tournament, and as many again.
MAX_PLAYERS_WAITING = 1024

WAITING = Gauge("tapete_requests_waiting", "Requests that wait for a thread", ["lane"])


class NoRoom(Exception):
    """The queue is full, or the wait was too long."""


class Lane:
    """Use it from the event loop alone."""

    def __init__(self, name: str, *, at_once: int, threads: int, max_waiting: int) -> None:
        self.name, self.at_once, self.threads, self.max_waiting = name, at_once, threads, max_waiting
        self.executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.running: set[object] = set()
        self.slow: set[object] = set()
        self.players: deque[asyncio.Future[None]] = deque()
        self.others: deque[asyncio.Future[None]] = deque()
        WAITING.labels(name).set_function(lambda: len(self.players) + len(self.others))

    @asynccontextmanager
    async def turn(self, *, first: bool, left: Callable[[], Awaitable[Any]]) -> AsyncIterator[None]:
        """Wait for a thread, which `run` then uses. `left` returns if the client goes away."""
        loop = asyncio.get_running_loop()
        ticket: asyncio.Future[None] = loop.create_future()
        queue, most = (self.players, MAX_PLAYERS_WAITING) if first else (self.others, self.max_waiting)
        if len(queue) >= most:
            raise NoRoom
        queue.append(ticket)
        self._let_in()
        try:
            if not ticket.done():
                await self._wait(ticket, left)
            timer = loop.call_later(SECONDS_TO_HOLD_UP_OTHERS, self._step_aside, ticket)
            try:
                yield
            finally:
                timer.cancel()
        finally:
            if not ticket.done():
                queue.remove(ticket)
            self.running.discard(ticket)
            self.slow.discard(ticket)
            self._let_in()

    def run(self, function: Callable[..., T], *args: object) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self.executor, function, *args)

    async def _wait(self, ticket: asyncio.Future[None], left: Callable[[], Awaitable[Any]]) -> None:
        leaving = asyncio.ensure_future(left())
        try:
            await asyncio.wait([ticket, leaving], timeout=SECONDS_TO_WAIT, return_when="FIRST_COMPLETED")
            if leaving.done():
                raise RequestAborted
            if not ticket.done():
                raise NoRoom
        finally:
            leaving.cancel()

    def _step_aside(self, ticket: object) -> None:
        self.slow.add(ticket)
        self._let_in()

    def _let_in(self) -> None:
        while (queue := self.players or self.others) and self._has_room():
            ticket = queue.popleft()
            self.running.add(ticket)
            ticket.set_result(None)

    def _has_room(self) -> bool:
        return len(self.running) < min(self.threads, self.at_once + len(self.slow))


READS = Lane("reads", at_once=1, threads=4, max_waiting=512)
WRITES = Lane("writes", at_once=2, threads=4, max_waiting=256)
PASSWORDS = Lane("passwords", at_once=1, threads=2, max_waiting=32)
LONG = Lane("long", at_once=2, threads=2, max_waiting=16)

_TABLE = re.compile(r"/matches/[^/]+/$")
_HASHES_OR_MAILS = re.compile(r"/accounts/(login|signup|password|email|tokens|delete)/|/admin/login/")
_LONG = re.compile(r"/(hint|import|crosstable)/$|/export/|^/history/(records\.jsonl|matches\.csv)$")


def lane_for(request: HttpRequest) -> Lane:
    if _LONG.search(request.path):
        return LONG
    if request.method in ("GET", "HEAD"):
        return READS
    return PASSWORDS if _HASHES_OR_MAILS.match(request.path) else WRITES


def goes_first(request: HttpRequest) -> bool:
    """Whether it may be a player on the way to their table. To be sure would take a query."""
    is_table = request.method == "GET" and _TABLE.match(request.path)
    return bool(is_table) and settings.SESSION_COOKIE_NAME in request.COOKIES
