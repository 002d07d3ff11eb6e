"""The bound on requests in progress. Each kind has a few threads and a short queue, so none stalls another.

Python runs one thread at a time, so more threads would serve no more pages, and would only delay the moves.
"""

import asyncio
import re
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.http import HttpRequest
from prometheus_client import Gauge

from common.cores import use_any_core
from config.server.web.event_loop import Pace

T = TypeVar("T")

#: Under the ten seconds after which Daphne complains of a request whose client has left.
SECONDS_TO_WAIT = 8
#: Whoever would wait longer, at the lane's recent pace, is told so at once.
SECONDS_WORTH_QUEUEING = 5
#: That pace is an average over about so many requests.
PACED_OVER = 30
#: A request that takes longer is slow, or waits for a lock, and another may start beside it. With less,
#: a machine that is merely overworked would run more pages at once, and so slow the moves further.
SECONDS_TO_HOLD_UP_OTHERS = 1
#: Every player of the largest tournament, and as many again.
MAX_PLAYERS_WAITING = 1024

WAITING = Gauge("tapete_requests_waiting", "Requests that wait for a thread", ["lane"])


class NoRoom(Exception):
    """The queue is full, or the wait was too long."""


Job = tuple[Callable[[], Any], Future[Any]]


class Lane:
    """Its threads take their own next job, or a busy event loop would leave them idle between requests."""

    def __init__(self, name: str, *, at_once: int, threads: int, max_waiting: int) -> None:
        self.name, self.at_once, self.threads, self.max_waiting = name, at_once, threads, max_waiting
        self.players: deque[Job] = deque()
        self.others: deque[Job] = deque()
        #: When each thread that has a job began it.
        self.running: dict[int, float] = {}
        self.started = 0
        self.seconds_a_job = 0.0
        self.changed = threading.Condition()
        #: Idle threads that will look again by themselves, in case a job turns out slow.
        self.watching = 0
        WAITING.labels(name).set_function(lambda: len(self.players) + len(self.others))

    async def admit(self, work: Callable[[], T], *, first: bool, left: asyncio.Future[Any]) -> T:
        """Do the work if there is room, unless the client has `left` before it begins."""
        queue, most = (self.players, MAX_PLAYERS_WAITING) if first else (self.others, self.max_waiting)
        too_far = not first and len(queue) * self.seconds_a_job / self.at_once > SECONDS_WORTH_QUEUEING
        if too_far or len(queue) >= most:
            raise NoRoom
        job = self._add(queue, work)
        answer: asyncio.Future[T] = asyncio.wrap_future(job[1])
        await asyncio.wait([answer, left], timeout=SECONDS_TO_WAIT, return_when=asyncio.FIRST_COMPLETED)
        if not answer.done() and self._withdraw(queue, job):
            raise RequestAborted if left.done() else NoRoom
        return await answer

    def carry_on(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """More work for a request that was admitted, which is never refused."""
        return asyncio.wrap_future(self._add(self.others, work)[1])

    def _add(self, queue: deque[Job], work: Callable[[], Any]) -> Job:
        job: Job = (work, Future())
        with self.changed:
            queue.append(job)
            self._call_a_thread()
        while self.started < self.threads:
            name, loop = f"{self.name}_{self.started}", asyncio.get_running_loop()
            threading.Thread(target=self._serve, args=[loop], name=name, daemon=True).start()
            self.started += 1
        return job

    def _withdraw(self, queue: deque[Job], job: Job) -> bool:
        with self.changed:
            if waits := job in queue:
                queue.remove(job)
                job[1].cancel()
            return waits

    def _serve(self, loop: asyncio.AbstractEventLoop) -> None:
        if self is PASSWORDS:  # hashing needs no turn at the interpreter, so another core can do it
            use_any_core(threading.get_native_id())
        pace = Pace(loop)
        while True:
            _do(*self._next_job())
            pace.let_the_loop_catch_up()

    def _next_job(self) -> Job:
        with self.changed:
            if began := self.running.pop(threading.get_ident(), None):
                took = min(time.monotonic() - began, SECONDS_TO_HOLD_UP_OTHERS)
                self.seconds_a_job += (took - self.seconds_a_job) / PACED_OVER
            while not ((queue := self.players or self.others) and self._has_room()):
                watches = bool(queue)
                self.watching += watches
                self.changed.wait(SECONDS_TO_HOLD_UP_OTHERS if watches else None)
                self.watching -= watches
            self.running[threading.get_ident()] = time.monotonic()
            job = queue.popleft()
            self._call_a_thread()
            return job

    def _call_a_thread(self) -> None:
        if (self.players or self.others) and (not self.watching or self._has_room()):
            self.changed.notify()

    def _has_room(self) -> bool:
        lately = time.monotonic() - SECONDS_TO_HOLD_UP_OTHERS
        return sum(began > lately for began in self.running.values()) < self.at_once


def _do(work: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:  # for whoever awaits it, since the thread must last
            future.set_exception(error)


READS = Lane("reads", at_once=1, threads=4, max_waiting=512)
WRITES = Lane("writes", at_once=2, threads=4, max_waiting=256)
PLAY = Lane("play", at_once=2, threads=2, max_waiting=256)
PASSWORDS = Lane("passwords", at_once=2, threads=2, max_waiting=32)
LONG = Lane("long", at_once=2, threads=2, max_waiting=16)

_TABLE = re.compile(r"/matches/[^/]+/$")
#: What a program with no socket needs in order to play. No crowd of pages may keep it waiting.
_PLAY = re.compile(r"/api/v1/matches/[^/]+(/(ready|moves|resign|reclaim))?$")
_HASHES_OR_MAILS = re.compile(
    r"/accounts/(login|signup|password|email|tokens|delete)/|/admin/(login|backups)/|/first-run/$"
)
_LONG = re.compile(
    r"/(hint|import|import/preview|champions|crosstable)/$|/export/|/preview\.png$|^/history/(records\.jsonl|matches\.csv)$"
    r"|^/practice/(.+/answer|reply)/$|^/admin/(try-mail/)?$"
)


def lane_for(request: HttpRequest) -> Lane:
    if _LONG.search(request.path):
        return LONG
    if _is_play(request):
        return PLAY
    if request.method in ("GET", "HEAD"):
        return READS
    return PASSWORDS if _HASHES_OR_MAILS.match(request.path) else WRITES


def _is_play(request: HttpRequest) -> bool:
    return bool(_PLAY.match(request.path)) and (
        "HTTP_AUTHORIZATION" in request.META or settings.SESSION_COOKIE_NAME in request.COOKIES
    )


def goes_first(request: HttpRequest) -> bool:
    """Whether it may be a player on the way to their table, or acting at it. To be sure takes a query."""
    if _is_play(request):
        return request.method == "POST"
    is_table = request.method == "GET" and _TABLE.match(request.path)
    return bool(is_table) and settings.SESSION_COOKIE_NAME in request.COOKIES
