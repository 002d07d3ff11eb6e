"""The ASGI application for HTTP. It admits a request on the event loop, and runs Django in a lane's thread.

Django's own starts a thread and a database connection for each request, with no bound on their number.

The lanes' threads also wait for an event loop that is behind.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import cast

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from prometheus_client import Counter

from common.types import Json
from config.server.web import busy
from config.server.web.lanes import LONG, Lane, NoRoom, goes_first, lane_for
from config.server.web.page_limit import PageLimit
from games.matches.timing import crowding

Receive = Callable[[], Awaitable[Json]]
Send = Callable[[Json], Awaitable[None]]

#: After a longer wait for a thread, the clocks are told that the site is crowded.
SECONDS_UNNOTICED = 1

REFUSED = Counter("tapete_requests_refused", "Requests that were turned away unserved", ["lane", "status"])


class PageHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self.limit = PageLimit()

    async def __call__(self, scope: Json, receive: Receive, send: Send) -> None:
        with suppress(RequestAborted):
            request = ASGIRequest(scope, await _read_body(receive))
            lane = lane_for(request)
            if refusal := await self._serve_or_refuse(request, lane, receive, send):
                REFUSED.labels(lane.name, refusal.status_code).inc()
                await _send_whole(refusal, send)

    async def _serve_or_refuse(
        self, request: HttpRequest, lane: Lane, receive: Receive, send: Send
    ) -> HttpResponse | None:
        if seconds := self.limit.spend(request):
            return busy.over_the_limit(request, seconds)
        respond = partial(self._respond, request, lane, came=time.monotonic())
        left = asyncio.ensure_future(receive())
        try:
            response = await lane.admit(respond, first=goes_first(request), left=left)
            if isinstance(response, StreamingHttpResponse):
                await _send_in_parts(response, lane, left, send)
            else:
                await _send_whole(response, send)
        except NoRoom:
            _note_delay(lane)
            return busy.no_room(request)
        finally:
            left.cancel()
        return None

    def _respond(self, request: HttpRequest, lane: Lane, came: float) -> HttpResponse | StreamingHttpResponse:
        if time.monotonic() - came > SECONDS_UNNOTICED:
            _note_delay(lane)
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        if isinstance(response, StreamingHttpResponse):
            close_old_connections()
            return response
        response.close()
        vars(request).clear()  # Django's cycles through it would wait for a full garbage collection
        return cast(HttpResponse, response)


def _note_delay(lane: Lane) -> None:
    if lane is not LONG:  # which is on nobody's way to their seat
        crowding.notice()


async def _read_body(receive: Receive) -> BytesIO:
    """The server has all of it by now, and has bounded its size, so a slow client holds no thread."""
    parts = []
    while (message := await receive())["type"] == "http.request":
        parts.append(message.get("body", b""))
        if not message.get("more_body"):
            return BytesIO(b"".join(parts))
    raise RequestAborted


async def _send_head(response: HttpResponseBase, send: Send) -> None:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(name.encode(), value.encode("latin-1")) for name, value in (*response.items(), *cookies)]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})


async def _send_whole(response: HttpResponse, send: Send) -> None:
    await _send_head(response, send)
    await send({"type": "http.response.body", "body": response.content})


async def _send_in_parts(
    response: StreamingHttpResponse, lane: Lane, left: asyncio.Future[Json], send: Send
) -> None:
    next_part = partial(_next_part, iter(response))
    try:
        await _send_head(response, send)
        while not left.done() and (part := await lane.carry_on(next_part)) is not None:
            await send({"type": "http.response.body", "body": part, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        await lane.carry_on(response.close)


def _next_part(parts: Iterator[bytes]) -> bytes | None:
    try:
        return next(parts, None)
    finally:
        close_old_connections()  # the next may be made in another thread
