"""A socket as the site's scripts hold one: it pings, gives up on a silence, and comes back."""

import asyncio
import random
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

import aiohttp
import orjson

from benchmarks.load.visitors.browser import NETWORK_ERRORS, Browser
from benchmarks.load.visitors.feeds import Feeds
from common.types import Json


class Timing(NamedTuple):
    """In seconds."""

    ping: float
    answer: float
    first_retry: float
    max_retry: float
    if_quiet: bool = False


class Connection:
    """Every loss counts as an error, although the page would mend it."""

    name = "a page's socket"
    timing = Timing(ping=55, answer=20, first_retry=2, max_retry=15, if_quiet=True)

    def __init__(self, browser: Browser, path: str, feeds: Feeds) -> None:
        self.browser, self.path, self.feeds, self.experience = browser, path, feeds, browser.experience
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._failures = 0
        self._ping_at = monotonic() + self.timing.ping

    async def on_message(self, message: Json, *, first: bool) -> None:
        if message["type"] == "error":
            self.experience.errors[f"{self.name} got the error {message['code']}"] += 1
        elif message.get("ended"):
            self.experience.errors[f"{self.name} lost a feed"] += 1
        elif message["type"] == "feed":
            self.feeds.receive(message)

    @property
    def address(self) -> str:
        return self.path + self.feeds.query

    async def hold(self) -> None:
        pinging = asyncio.create_task(self._ping())
        try:
            while True:
                loss = await self._listen()
                self.experience.errors[f"{self.name} {loss}"] += 1
                pause = min(self.timing.max_retry, self.timing.first_retry * 2**self._failures)
                self._failures += 1
                await asyncio.sleep(pause * random.uniform(0.5, 1))
        finally:
            pinging.cancel()

    async def send(self, message: Json) -> bool:
        """Whether there was a socket to send it on."""
        if self._socket is None:
            return False
        if self._silence.when() is None:
            self._silence.reschedule(asyncio.get_running_loop().time() + self.timing.answer)
        with suppress(*NETWORK_ERRORS):
            await self._socket.send_frame(orjson.dumps(message), aiohttp.WSMsgType.TEXT)
        return True

    async def _listen(self) -> str:
        """Returns how the socket was lost."""
        try:
            async with (
                asyncio.timeout(self.timing.answer) as self._silence,
                await self.browser.connect(self.address) as socket,
            ):
                self._socket, first = socket, True
                async for frame in socket:
                    self._silence.reschedule(None)
                    self._failures = 0
                    if self.timing.if_quiet:
                        self._ping_at = monotonic() + self.timing.ping
                    self.experience.traffic["messages"] += 1
                    self.experience.traffic["characters in them"] += len(frame.data)
                    await self.on_message(orjson.loads(frame.data), first=first)
                    first = False
                return f"was closed with {socket.close_code}"
        except TimeoutError:
            return f"was silent for {self.timing.answer} s"
        except NETWORK_ERRORS as error:
            return f"failed with {type(error).__name__}"
        finally:
            self._socket = None

    async def _ping(self) -> None:
        while True:
            while (early := self._ping_at - monotonic()) > 0:
                await asyncio.sleep(early)
            self._ping_at += self.timing.ping
            await self.send({"type": "ping"})
