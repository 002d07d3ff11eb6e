"""The hub with a feed of the tests' own, whose checks are too far apart to stand in for a message."""

import asyncio
import json
from random import Random

import pytest
from django.db import OperationalError, transaction
from django.utils import timezone, translation

from accounts.callers import Caller
from common import feeds
from common.feeds import FEEDS, Feed, Reader, changed
from config.server.push import hub as hubs
from config.server.push.hub import Hub, Page, Subscription
from config.server.push.messages import patch
from tests.feeds import patched


class Board:
    """Its argument chooses one of its `states`."""

    def __init__(self):
        self.states, self.reads, self.drawn = {"a": 1}, 0, []
        self.feed = Feed("board", read=self.read, render=self.render, args=r"\w", pace=0.01)

    def read(self, readers):
        self.reads += 1
        if self.states is None:
            raise OperationalError
        return {reader: self.states[reader.args[0]] for reader in readers if reader.args[0] in self.states}

    def render(self, state):
        self.drawn.append(state)
        return f"{abs(state)} {translation.get_language()} {timezone.get_current_timezone_name()}"

    def open(self, hub, arg="a", *, language="en", zone="UTC", digest=""):
        heard = asyncio.Queue()
        page = Page(Caller(None, language), language, zone, heard.put)
        page.subscriptions.append(Subscription(page, self.feed, f"board:{arg}", Reader(None, (arg,)), digest))
        hub.join(page)

        async def news():
            return json.loads((await asyncio.wait_for(heard.get(), 30))["text"])

        news.page = page
        return news

    async def become(self, states):
        self.states, reads = states, self.reads
        changed("board")
        async with asyncio.timeout(30):
            while self.reads == reads:
                await asyncio.sleep(0.01)


@pytest.fixture
def board(monkeypatch):
    monkeypatch.setattr(hubs, "SECONDS_BETWEEN_READS", 3600)
    yield Board()
    del FEEDS["board"]


def test_a_crowd_costs_one_read_and_one_rendering_for_each_language_and_zone(board):
    async def scene():
        hub = Hub()
        kinds = [("en", "UTC"), ("es", "UTC"), ("es", "America/Lima")] * 100
        pages = [board.open(hub, language=language, zone=zone) for language, zone in kinds]
        assert [(await news())["html"] for news in pages] == [
            f"1 {language} {zone}" for language, zone in kinds
        ]
        assert (board.reads, board.drawn) == (1, [1] * 3)
        for state in range(2, 50):
            board.states = {"a": state}
            changed("board")
        assert {(await news())["html"][:2] for news in pages} == {"49"}
        assert board.drawn == [1] * 3 + [49] * 3

    asyncio.run(scene())
    with translation.override("en"), timezone.override("UTC"):
        assert board.feed.html_for(Reader(None, ("a",))) == "49 en UTC"
    assert len(board.drawn) == 6


def test_nothing_is_sent_that_the_page_already_shows(board):
    async def scene():
        hub = Hub()
        digest = (await board.open(hub)())["digest"]
        news = board.open(hub, digest=digest)
        assert await news() == {"type": "feed", "feed": "board:a", "digest": digest}
        await board.become({"a": -1})  # which looks the same
        await board.become({"a": 2})
        assert (await news())["html"] == "2 en UTC"

    asyncio.run(scene())


def test_a_feed_ends_for_whoever_may_no_longer_see_it(board):
    async def scene():
        hub, board.states = Hub(), {"a": 1, "b": 1}
        staying, dismissed = board.open(hub, "a"), board.open(hub, "b")
        await staying(), await dismissed()
        await board.become({"a": 2})
        assert await dismissed() == {"type": "feed", "feed": "board:b", "ended": True}
        assert (await staying())["html"] == "2 en UTC"

    asyncio.run(scene())


def test_what_cannot_be_drawn_holds_up_nobody_else(board, caplog):
    async def scene():
        hub, board.states = Hub(), {"a": 1, "b": "not a number"}
        unlucky, other = board.open(hub, "b"), board.open(hub, "a")
        assert (await other())["html"] == "1 en UTC"
        await board.become({"a": 1, "b": 2})
        assert (await unlucky())["html"] == "2 en UTC"

    asyncio.run(scene())
    assert "Could not draw the feed board" in caplog.text


def test_a_page_is_stale_while_the_database_fails_and_then_catches_up(board, monkeypatch):
    async def scene():
        hub = Hub()
        news = board.open(hub)
        await news()
        assert not hub.is_stale(news.page)
        with monkeypatch.context() as impatient:
            impatient.setattr(hubs, "SECONDS_UNTIL_STALE", 0.1)
            await asyncio.sleep(0.15)
            await board.become(None)
            await board.become(None)
            assert hub.is_stale(news.page)
        await board.become({"a": 2})
        assert (await news())["html"] == "2 en UTC"

    asyncio.run(scene())


def test_an_idle_page_hears_unasked_that_it_is_current_and_is_closed_once_it_is_not(board, monkeypatch):
    async def scene():
        hub, sent = Hub(), asyncio.Queue()
        own, at_a_table = board.open(hub), board.open(hub)
        await own(), await at_a_table()
        own.page.has_own_socket = True
        assert await own() == await own() == {"type": "pong"}
        monkeypatch.setattr(hubs, "SECONDS_UNTIL_STALE", 0)
        own.page.send = sent.put
        assert await asyncio.wait_for(sent.get(), 30) == {"type": "websocket.close", "code": 4013}
        await board.become({"a": 2})
        assert (await at_a_table())["html"] == "2 en UTC"

    monkeypatch.setattr(hubs, "SECONDS_BETWEEN_PONGS", 0.01)
    asyncio.run(scene())


@pytest.mark.django_db
def test_a_change_is_told_only_once_it_is_committed(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as told:
        changed("kept")
        with transaction.atomic():
            changed("undone")
            transaction.set_rollback(True)
    assert [tell.args[1]["topic"] for tell in told] == ["kept"]


def test_renderings_are_kept_up_to_a_size_and_the_least_used_go(board, monkeypatch):
    monkeypatch.setattr(feeds, "MAX_CHARACTERS_KEPT", 2.5 * feeds.Renderings.OVERHEAD)
    for state in (1, 2, 1, 3, 1, 2):
        board.feed.rendering(state)
    assert board.drawn == [1, 2, 3, 2]


def test_a_patch_gives_the_new_lines_whatever_the_old():
    random = Random(1)
    for _ in range(500):
        old, new = (random.choices(["", "a", "b", "c", "d"], k=random.randint(1, 12)) for _ in range(2))
        assert patched(old, patch("\n".join(old), "\n".join(new))) == new


def test_a_patch_names_only_the_lines_that_changed():
    rows = [f"row {number}" for number in range(500)]
    assert patch("\n".join(rows), "\n".join([*rows[:9], "new", *rows[10:]])) == [[0, 9], "new", [10, 490]]
