"""Keeps this process's open pages up to date, with one read of each feed for all who follow it.

It reads after a commit, and every five seconds, which also finds what changes with time. A page that
reconnects says what it shows, and gets what differs. The hub also keeps the roll of its pages for
`accounts/presence.py`.
"""

import asyncio
import contextvars
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Collection, Coroutine, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.db import DatabaseError, InterfaceError
from django.utils import timezone, translation

from accounts import presence
from accounts.callers import Caller, shut_out
from common.channel_layer import READERS_AT_A_TIME
from common.feeds import CALLERS, GROUP, Feed, Reader, Rendering
from common.types import Json
from config.server.push import messages
from games.web.table.consumers import SHUT_OUT, TRY_AGAIN_LATER

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: These checks mend lost messages, and find what changes with time alone.
SECONDS_BETWEEN_READS = 5
SECONDS_BETWEEN_CALLER_CHECKS = 15
#: A job rests this many times as long as it computed, so that a costly feed slows itself and not the moves.
REST = 5
MAX_SECONDS_OF_REST = 5
SECONDS_UNTIL_STALE = 20
#: Less than a page or a proxy waits in silence. To answer each page's own ping would cost ten times as much.
SECONDS_BETWEEN_PONGS = 45
#: Someone who goes from one page to the next has not left.
SECONDS_STILL_HERE = 20

_NOTHING_YET = object()
_thread = ThreadPoolExecutor(1, thread_name_prefix="feeds")


@dataclass(eq=False, slots=True)
class Page:
    caller: Caller
    language: str
    zone: str
    send: Callable[[Json], Awaitable[None]]
    subscriptions: list["Subscription"] = field(default_factory=list)
    #: Or else the socket is its table's.
    has_own_socket: bool = False
    #: As the page itself says. A program says nothing, and is not here.
    path: str = ""
    hidden: bool = False

    async def tell(self, text: str) -> None:
        await self.send({"type": "websocket.send", "text": text})


@dataclass(eq=False, slots=True)
class Subscription:
    page: Page
    feed: Feed[Any]
    address: str
    reader: Reader
    #: Of the HTML that the page shows.
    digest: str
    state: Hashable = _NOTHING_YET
    sent: Rendering | None = None
    #: Whether the page has spoken since the last read.
    heard: bool = True


class Job:
    """Work that is done now and then, and sooner when it is stirred."""

    def __init__(self, *, pace: float, period: float) -> None:
        self.pace, self.period = pace, period
        self.stirred = asyncio.Event()
        self.done_at = time.monotonic()
        self._computed = 0.0
        self._task = _in_background(self._repeat())

    async def work(self) -> None:
        raise NotImplementedError

    async def in_thread(self, function: Callable[[], T]) -> T:
        def timed() -> T:
            began = time.thread_time()
            try:
                return function()
            finally:
                self._computed += time.thread_time() - began

        result: T = await database_sync_to_async(timed, thread_sensitive=False, executor=_thread)()
        return result

    async def _repeat(self) -> None:
        while True:
            self.stirred.clear()
            self._computed = 0
            try:
                await self.work()
                self.done_at = time.monotonic()
            except (DatabaseError, InterfaceError) as error:
                logger.warning("Could not bring the open pages up to date: %r", error)
            except Exception:
                logger.exception("Could not bring the open pages up to date")
            await asyncio.sleep(max(self.pace, min(REST * self._computed, MAX_SECONDS_OF_REST)))
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stirred.wait(), self.period - self.pace)


class Broadcast(Job):
    """One feed, and all who follow it."""

    def __init__(self, feed: Feed[Any]) -> None:
        super().__init__(pace=feed.pace, period=SECONDS_BETWEEN_READS)
        self.feed = feed
        self.subscriptions: set[Subscription] = set()

    async def work(self) -> None:
        if not self.subscriptions:
            return
        news = await self.in_thread(partial(self._find_news, list(self.subscriptions)))
        for count, (subscription, text) in enumerate(news, 1):
            if subscription in self.subscriptions:
                await subscription.page.tell(text)
            if not subscription.digest:
                self.subscriptions.discard(subscription)
            if count % READERS_AT_A_TIME == 0:
                await asyncio.sleep(0)  # moves are served in between

    def _find_news(self, subscriptions: Collection[Subscription]) -> list[tuple[Subscription, str]]:
        """What to send to whom. One that has ended is left with no digest."""
        if self.feed.attend:
            heard = [each for each in subscriptions if each.heard]
            for each in heard:
                each.heard = False
            self.feed.attend({each.reader for each in heard})
        states = self.feed.read({each.reader for each in subscriptions})
        render, replaced = cache(self._render), cache(messages.replaced)  # each once, for all who share it
        news = []
        for each in subscriptions:
            if each.reader not in states:
                each.digest = ""
                news.append((each, messages.ended(each.address)))
            elif (state := states[each.reader]) != each.state and (
                new := render(state, each.page.language, each.page.zone)
            ):
                if new.digest != each.digest:
                    news.append((each, replaced(each.address, each.sent, new)))
                    each.sent = new
                elif each.state is _NOTHING_YET:
                    news.append((each, messages.still_current(each.address, new.digest)))
                each.state, each.digest = state, new.digest
        return news

    def _render(self, state: Hashable, language: str, zone: str) -> Rendering | None:
        """A state that can't be drawn is tried again at the next read, and holds up no other."""
        try:
            with translation.override(language), timezone.override(zone):
                return self.feed.rendering(state)
        except Exception:
            logger.exception("Could not draw the feed %s", self.feed.name)
            return None


class CallerCheck(Job):
    """Closes the pages of those who have logged out, or been suspended or shut out."""

    def __init__(self, pages: set[Page]) -> None:
        super().__init__(pace=1, period=SECONDS_BETWEEN_CALLER_CHECKS)
        self.pages = pages

    async def work(self) -> None:
        if callers := {page.caller for page in self.pages}:
            unwelcome = await self.in_thread(partial(shut_out, callers))
            for page in [page for page in self.pages if page.caller in unwelcome]:
                await page.send({"type": "websocket.close", "code": SHUT_OUT})


class RollCall(Job):
    """Tells the other processes who has a page open in this one."""

    def __init__(self, pages: set[Page]) -> None:
        super().__init__(pace=0.5, period=presence.SECONDS_BETWEEN_ROLLS)
        self.pages = pages
        self._process = secrets.token_hex(8)
        self._here_until: dict[int, float] = {}

    def note(self, page: Page) -> None:
        """The page has come, gone, or moved in or out of sight."""
        if page.caller.user_id and page.path:
            self._here_until[page.caller.user_id] = time.monotonic() + SECONDS_STILL_HERE
            self.stirred.set()

    async def work(self) -> None:
        now = time.monotonic()
        self._here_until = {user_id: until for user_id, until in self._here_until.items() if until > now}
        await self.in_thread(partial(self._publish, list(self.pages), list(self._here_until)))

    def _publish(self, pages: Collection[Page], just_seen: Collection[int]) -> None:
        roll: dict[int, tuple[str, ...]] = dict.fromkeys(just_seen, ())
        for page in pages:
            if (user_id := page.caller.user_id) and page.path:
                roll[user_id] = roll.get(user_id, ()) + (() if page.hidden else (page.path,))
        presence.publish(self._process, roll)


class Hub:
    def __init__(self) -> None:
        self._pages: set[Page] = set()
        self._broadcasts: dict[Feed[Any], Broadcast] = {}
        self._caller_check = CallerCheck(self._pages)
        self._roll_call = RollCall(self._pages)
        self._listening = _in_background(self._listen())
        self._reassuring = _in_background(self._reassure_everyone())

    def join(self, page: Page) -> None:
        self._pages.add(page)
        self._roll_call.note(page)
        for subscription in page.subscriptions:
            if subscription.feed not in self._broadcasts:
                self._broadcasts[subscription.feed] = Broadcast(subscription.feed)
            broadcast = self._broadcasts[subscription.feed]
            broadcast.subscriptions.add(subscription)
            broadcast.stirred.set()

    def leave(self, page: Page) -> None:
        if page in self._pages:
            self._pages.remove(page)
            self._roll_call.note(page)
        while page.subscriptions:  # emptied, so that no cycle is left for the garbage collector
            subscription = page.subscriptions.pop()
            if broadcast := self._broadcasts.get(subscription.feed):
                broadcast.subscriptions.discard(subscription)

    def follow_sight(self, page: Page, *, hidden: bool) -> None:
        if hidden != page.hidden:
            page.hidden = hidden
            self._roll_call.note(page)

    def hear(self, page: Page) -> None:
        for subscription in page.subscriptions:
            subscription.heard = True
            if subscription.feed.attend:
                self._broadcasts[subscription.feed].stirred.set()

    def is_stale(self, page: Page) -> bool:
        since = time.monotonic() - SECONDS_UNTIL_STALE
        return any(self._broadcasts[each.feed].done_at < since for each in page.subscriptions)

    async def reassure(self, page: Page) -> None:
        """Tell a page that it is up to date, or close its socket so that it knows that it is not."""
        if self.is_stale(page):
            await page.send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
        else:
            await page.tell(messages.PONG)

    async def _reassure_everyone(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_PONGS)
            for count, page in enumerate([page for page in self._pages if page.has_own_socket], 1):
                await self.reassure(page)
                if count % READERS_AT_A_TIME == 0:
                    await asyncio.sleep(0)

    async def _listen(self) -> None:
        layer = get_channel_layer()
        channel = await layer.new_channel()
        await layer.group_add(GROUP, channel)
        while True:
            topic = (await layer.receive(channel))["topic"]
            if topic == CALLERS:
                self._caller_check.stirred.set()
            for feed, broadcast in self._broadcasts.items():
                if topic in feed.topics:
                    broadcast.stirred.set()


@cache
def hub() -> Hub:
    """Made by the first socket, in the event loop."""
    return Hub()


def _in_background(work: Coroutine[None, None, None]) -> asyncio.Task[None]:
    return asyncio.create_task(work, context=contextvars.Context())
