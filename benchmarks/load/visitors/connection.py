"""A socket as the site's scripts hold one: it pings, gives up on a silence, and comes back."""

import asyncio
import random
from contextlib import suppress

import aiohttp
import orjson

from benchmarks.load.visitors.browser import NETWORK_ERRORS, Browser
from common.types import Json

SECONDS_BETWEEN_PINGS = 15
SECONDS_TO_ANSWER = 8
FIRST_RETRY, LONGEST_RETRY = 0.5, 8


class Connection:
    """Every loss counts as an error, although the page would mend it."""

    name: str

    def __init__(self, browser: Browser, path: str) -> None:
        self.browser, self.path, self.experience = browser, path, browser.experience
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._failures = 0

    async def on_message(self, message: Json, *, first: bool) -> None:
        raise NotImplementedError

    async def hold(self) -> None:
        pinging = asyncio.create_task(self._ping())
        try:
            while True:
                loss = await self._listen()
                self.experience.errors[f"{self.name} {loss}"] += 1
                pause = min(LONGEST_RETRY, FIRST_RETRY * 2**self._failures)
                self._failures += 1
                await asyncio.sleep(pause * random.uniform(0.5, 1))
        finally:
            pinging.cancel()

    async def send(self, message: Json) -> bool:
        """Whether there was a socket to send it on."""
        if self._socket is None:
            return False
        if self._silence.when() is None:
            self._silence.reschedule(asyncio.get_running_loop().time() + SECONDS_TO_ANSWER)
        with suppress(*NETWORK_ERRORS):
            await self._socket.send_frame(orjson.dumps(message), aiohttp.WSMsgType.TEXT)
        return True

    async def _listen(self) -> str:
        """Returns how the socket was lost."""
        try:
            async with (
                asyncio.timeout(SECONDS_TO_ANSWER) as self._silence,
                await self.browser.connect(self.path) as socket,
            ):
                self._socket, first = socket, True
                async for frame in socket:
                    self._silence.reschedule(None)
                    self._failures = 0
                    self.experience.traffic["messages"] += 1
                    await self.on_message(orjson.loads(frame.data), first=first)
                    first = False
                return f"was closed with {socket.close_code}"
        except TimeoutError:
            return f"was silent for {SECONDS_TO_ANSWER} s"
        except NETWORK_ERRORS as error:
            return f"failed with {type(error).__name__}"
        finally:
            self._socket = None

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_PINGS)
            await self.send({"type": "ping"})
