"""A page's one socket: its own, or its table's. The address names the feeds that it follows."""

import json
import time
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.utils.translation import gettext_noop
from prometheus_client import Gauge

from accounts.preferences import known_zones
from common.feeds import FEEDS, Reader
from common.refusals import Refusal
from common.types import Json
from config.server.push import messages
from config.server.push.hub import Page, Subscription, hub
from config.server.web.socket_auth import OVER_A_LIMIT, error_for
from games.web.table import protocol

Application = Callable[[Json, Any, Any], Awaitable[None]]

MAX_FEEDS = 12
MAX_PATH_LENGTH = 200

_TOO_MANY_FEEDS = gettext_noop("A page can follow at most %(limit)s feeds.")
_ONLY_PINGS = gettext_noop("This socket takes only pings, and at most %(limit)s a second.")

OPEN_PAGES = Gauge("tapete_open_pages", "Sockets open in this process, of pages other than tables")


async def page_socket(scope: Json, receive: Any, send: Any) -> None:
    """No consumer, which would cost each of thousands of idle pages two tasks and a channel."""
    if (await receive())["type"] != "websocket.connect":
        return
    await send({"type": "websocket.accept"})
    page, bucket = _page_of(scope, send), protocol.TokenBucket(time.monotonic())
    page.has_own_socket = True
    try:
        with OPEN_PAGES.track_inprogress():
            await _follow(scope, page)
            while (message := await receive())["type"] == "websocket.receive":
                if not (bucket.spend(time.monotonic()) and _is_ping(message)):
                    await _refuse(scope, page, _ONLY_PINGS, protocol.PER_SECOND)
                    return
                _follow_sight(page, message)
                hub().hear(page)
                await hub().reassure(page)
    finally:
        hub().leave(page)


def with_feeds(application: Application) -> Application:
    """ASGI middleware for a socket with another job. Feeds, if any are named, follow its first message."""

    async def carrying(scope: Json, receive: Any, send: Any) -> None:
        if "feed" not in _query(scope):
            return await application(scope, receive, send)
        page, following = _page_of(scope, send), False

        async def send_and_follow(message: Json) -> None:
            nonlocal following
            await send(message)
            if not following and message["type"] == "websocket.send":
                following = True
                await _follow(scope, page)

        async def receive_and_overhear() -> Json:
            message: Json = await receive()
            if '"ping"' in (message.get("text") or "") and _is_ping(message):
                _follow_sight(page, message)
            return message

        try:
            await application(scope, receive_and_overhear, send_and_follow)
        finally:
            hub().leave(page)

    return carrying


def _query(scope: Json) -> dict[str, list[str]]:
    return parse_qs(scope["query_string"].decode("latin-1"))


def _page_of(scope: Json, send: Any) -> Page:
    """The page says how it was drawn, since its user may have chosen another language in another tab."""
    query, caller = _query(scope), scope["caller"]
    language, zone = query.get("language", [""])[0], query.get("zone", [""])[0]
    return Page(
        caller,
        language if language in ("en-gb", *dict(settings.LANGUAGES)) else caller.language,
        zone if zone in known_zones() else settings.TIME_ZONE,
        send,
        path=query.get("at", [""])[0][:MAX_PATH_LENGTH],
        hidden="hidden" in query,
    )


async def _follow(scope: Json, page: Page) -> None:
    wanted = _query(scope).get("feed", [])
    if len(wanted) > MAX_FEEDS:
        await _refuse(scope, page, _TOO_MANY_FEEDS, MAX_FEEDS)
        return
    for each in wanted:
        address, _, digest = each.partition("@")
        name, *args = address.split(":")
        reader = Reader(page.caller.user_id, tuple(args))
        if (feed := FEEDS.get(name)) and feed.takes(reader.args):
            page.subscriptions.append(Subscription(page, feed, address, reader, digest))
        else:
            await page.tell(messages.ended(address))
    hub().join(page)


def _is_ping(message: Json) -> bool:
    try:
        return isinstance(protocol.read(message.get("text")), protocol.Ping)
    except Refusal:
        return False


def _follow_sight(page: Page, ping: Json) -> None:
    hub().follow_sight(page, hidden=json.loads(ping["text"]).get("hidden") is True)


async def _refuse(scope: Json, page: Page, wording: str, limit: int) -> None:
    await page.tell(error_for(scope, "bad_message", wording, limit))
    await page.send({"type": "websocket.close", "code": OVER_A_LIMIT})
