"""Pages' sockets say who is here, to any process that shares the cache."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from django.core.cache import cache

from accounts import presence
from accounts.callers import Caller
from config.server.push import hub, sockets

pytestmark = pytest.mark.django_db


async def until(check):
    async with asyncio.timeout(20):
        while not check():
            await asyncio.sleep(0.02)


async def a_table(scope, receive, send):
    await send({"type": "websocket.send", "text": "{}"})
    while (await receive())["type"] != "websocket.disconnect":
        pass


@asynccontextmanager
async def opened(application, user_id, query):
    said = asyncio.Queue()
    said.put_nowait({"type": "websocket.connect"})
    scope = {"caller": Caller(user_id, "en"), "query_string": f"feed=unknown&{query}".encode()}
    serving = asyncio.create_task(application(scope, said.get, asyncio.Queue().put))
    yield lambda **more: said.put_nowait(
        {"type": "websocket.receive", "text": json.dumps({"type": "ping", **more})}
    )
    said.put_nowait({"type": "websocket.disconnect"})
    await serving


@pytest.mark.parametrize("application", [sockets.page_socket, sockets.with_feeds(a_table)])
def test_a_page_is_looked_at_while_it_is_open_and_in_sight(application, monkeypatch):
    monkeypatch.setattr(hub, "shut_out", lambda callers: set())

    async def visit():
        own_hub = hub.Hub()
        monkeypatch.setattr(sockets, "hub", lambda: own_hub)
        async with (
            opened(application, 1, "at=/a/") as ping,
            opened(application, 2, "at=/a/&hidden=1"),
            opened(application, 3, ""),
            opened(application, None, "at=/a/"),
        ):
            await until(lambda: presence.here_now() == {1, 2})
            assert presence.is_looking(1, "https://club.example/a/?from=mail")
            assert not presence.is_looking(1, "/b/")
            assert not presence.is_looking(2, "/a/")
            ping(hidden=True)
            await until(lambda: not presence.is_looking(1, "/a/"))
            ping()
            await until(lambda: presence.is_looking(1, "/a/"))
        await until(lambda: not presence.is_looking(1, "/a/"))
        assert presence.here_now() == {1, 2}  # they may be on their way to another page

    asyncio.run(visit())


def test_the_rolls_of_several_processes_add_up_and_mend_a_lost_cache():
    presence.publish("one", {1: ("/a/",)})
    presence.publish("other", {1: ("/b/",), 2: ()})
    assert presence.here_now() == {1, 2}
    assert presence.is_looking(1, "/a/")
    assert presence.is_looking(1, "/b/")
    cache.clear()
    assert presence.here_now() == set()
    presence.publish("one", {1: ()})
    assert presence.here_now() == {1}
