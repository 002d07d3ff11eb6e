"""One seat's socket. It runs on callbacks, with no task or queue, because it shares the servers' cores."""

import asyncio
from collections.abc import Sequence
from time import perf_counter
from typing import Self

import httpx
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from common.types import Json
from tests.running_site import http


class Failure(Exception):
    """A server refused something, or closed a socket."""


async def post(url: str, body: Json | None = None, headers: dict[str, str] | None = None) -> Json:
    try:
        response = await asyncio.to_thread(http.post, url, json=body, headers=headers)
    except httpx.TransportError as error:
        raise Failure(f"POST failed with {error!r}") from None
    if not response.is_success:
        raise Failure(f"POST answered with {response.status_code}: {response.text[:200]}")
    return response.json()


class Client(asyncio.Protocol):
    """A subclass speaks one server's protocol: it sends moves, and calls `update` with each state."""

    version = -1
    legal: Sequence[Json] = ()
    over = False
    heard_at = 0.0
    failure: str | None = None
    _news: asyncio.Future[None] | None = None

    def on_open(self) -> None:
        pass

    def on_text(self, text: bytes) -> None:
        raise NotImplementedError

    def send_move(self, move: Json) -> None:
        raise NotImplementedError

    async def open(self, port: int, path: str, headers: dict[str, str] | None = None) -> Self:
        self._websocket = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}"), max_size=None)
        request = self._websocket.connect()
        request.headers.update(headers or {})
        self._websocket.send_request(request)
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self._flush()
        await self.hear(0)
        return self

    async def hear(self, version: int) -> None:
        while self.version < version:
            if self.failure:
                raise Failure(self.failure)
            self._news = asyncio.get_running_loop().create_future()
            await self._news

    def update(self, version: int, legal: Sequence[Json], *, over: bool = False) -> None:
        if version > self.version:
            self.version, self.legal, self.over, self.heard_at = version, legal, over, perf_counter()
            self._wake()

    def fail(self, reason: str) -> None:
        self.failure = self.failure or reason
        self._wake()

    def send(self, text: bytes) -> None:
        if not self.failure:
            self._websocket.send_text(text)
            self._flush()

    def close(self) -> None:
        if not self.failure:
            self.fail("closed by the generator")
            self._websocket.send_close(1000)
            self._flush()
        self._transport.close()

    def data_received(self, data: bytes) -> None:
        self._websocket.receive_data(data)
        for event in self._websocket.events_received():
            if not isinstance(event, Frame):
                if self._websocket.handshake_exc:
                    self.fail(f"handshake answered with {event.status_code}")
                else:
                    self.on_open()
            elif event.opcode is Opcode.TEXT:
                self.on_text(event.data)
            elif event.opcode is Opcode.CLOSE:
                self.fail(f"socket closed with {self._websocket.close_rcvd}")
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        self.fail("connection lost")

    def _flush(self) -> None:
        for data in self._websocket.data_to_send():
            if not self._transport.is_closing():
                self._transport.write(data)

    def _wake(self) -> None:
        if self._news and not self._news.done():
            self._news.set_result(None)
