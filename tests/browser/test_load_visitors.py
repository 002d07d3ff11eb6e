"""The benchmarks' visitors ask of the site what Chromium does. One of each meet in a tournament."""

import asyncio
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from threading import Event

import aiohttp
import pytest
from aiohttp import web
from django.utils import timezone
from playwright.sync_api import expect

from benchmarks.load import stock
from benchmarks.load.scenarios.crowd import judge_play
from benchmarks.load.visitors import people
from benchmarks.load.visitors.browser import kind_of
from benchmarks.load.visitors.connection import Connection
from benchmarks.load.visitors.experience import Experience
from benchmarks.load.visitors.table import TableConnection
from games.matches.models import Match, Move
from tests.browser.table_page import TablePage
from tests.running_site import ROOT, free_port, wait_until
from tournaments.models import Tournament


class Recorder:
    """A proxy that counts what its one client sends to the site."""

    def __init__(self, site):
        self.site, self.port, self.seen = site, free_port(), Counter()
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def files(self):
        return {what: times for what, times in self.seen.items() if what.startswith("/static/")}

    @asynccontextmanager
    async def listening(self):
        jar = aiohttp.DummyCookieJar()
        async with aiohttp.ClientSession(
            self.site.url, auto_decompress=False, cookie_jar=jar
        ) as self._session:
            runner = web.ServerRunner(web.Server(self._forward), shutdown_timeout=0.1)
            await runner.setup()
            await web.TCPSite(runner, "127.0.0.1", self.port).start()
            yield
            await runner.cleanup()

    async def _forward(self, request):
        if "Upgrade" in request.headers:
            return await self._relay(request)
        kind = kind_of(request.path)
        self.seen[request.path if kind == "a file" else kind] += 1
        async with self._session.request(request.method, request.rel_url, headers=request.headers) as answer:
            return web.Response(status=answer.status, headers=answer.headers, body=await answer.read())

    async def _relay(self, request):
        self.seen[re.sub(r"@[\w-]+", "@digest", request.rel_url.human_repr().replace("%40", "@"))] += 1
        headers = {name: request.headers[name] for name in ("Cookie", "Host", "Origin")}
        client = web.WebSocketResponse()
        async with self._session.ws_connect(request.rel_url, headers=headers) as server:
            await client.prepare(request)

            async def answer():
                async for frame in server:
                    with suppress(ConnectionError):
                        await client.send_str(frame.data)

            answering = asyncio.create_task(answer())
            async for frame in client:
                self.seen[f"the message {json.loads(frame.data)['type']}"] += 1
                await server.send_str(frame.data)
            answering.cancel()
        return client


@contextmanager
def taking_part(swiss, cookies, experience, recorders):
    """A visitor behind the first recorder, in a thread because Playwright has this one's event loop."""
    listening, done = Event(), Event()

    async def run():
        own, other = recorders
        async with (
            own.listening(),
            other.listening(),
            people.tabs_of(own.url, cookies, experience, every=0) as [tab],
        ):
            listening.set()
            visitor = asyncio.create_task(people.take_part(tab, swiss.pk))
            await asyncio.to_thread(done.wait)
            visitor.cancel()

    with ThreadPoolExecutor() as pool:
        running = pool.submit(asyncio.run, run())
        try:
            assert listening.wait(30)
            yield
        finally:
            done.set()
            running.result()


@pytest.fixture(autouse=True)
def hasty_visitors(monkeypatch):
    monkeypatch.setattr(people, "GLANCE", (0.5, 0.5))
    monkeypatch.setattr("benchmarks.load.visitors.table.CHATS_A_MOVE", 1)


def test_a_visitor_sends_what_chromium_does_on_the_same_journey(site, chromium):
    users, experience = stock.new_users(2), Experience()
    swiss = stock.open_swiss(users, rounds=1, starts_in=3600)
    [own_cookies, cookies], recorders = stock.log_in(users), (Recorder(site), Recorder(site))
    visitor, real = recorders

    with (
        taking_part(swiss, [own_cookies], experience, recorders),
        chromium.new_context(base_url=real.url, locale="en", timezone_id="Europe/Madrid") as context,
    ):
        context.add_cookies(
            [{"name": name, "value": value, "url": real.url} for name, value in cookies.items()]
        )
        context.add_init_script("if (location.host) localStorage['tapete:pace'] = 'instant'")
        page = context.new_page()
        with page.expect_websocket():
            page.goto("/")
        with page.expect_websocket():
            page.goto(swiss.get_absolute_url())
        wait_until(lambda: experience.pages["tournaments:page"])
        Tournament.objects.filter(pk=swiss.pk).update(starts_at=timezone.now(), due_at=timezone.now())

        table = TablePage(page)
        for _ in range(2):
            page.locator(".moves button").first.wait_for()
            version = table.version
            table.play_escoba()
            table.wait_for_version(version + 2)
        page.locator("#chat-button").click()
        page.locator("#chat-phrases button").first.click()
        match = Match.objects.filter(tournament_table__round__tournament=swiss)
        match.update(ends_at=timezone.now())
        expect(table.result).to_be_visible()
        page.keyboard.press("Escape")
        with page.expect_websocket():
            page.get_by_label("After the match").get_by_role("link", name="Back to the tournament").click()
        with page.expect_websocket():
            page.get_by_role("link", name="Standings", exact=True).first.click()
        wait_until(lambda: experience.pages["tournaments:standings"])
        page.wait_for_timeout(1500)  # for what each does after a page has loaded

    # Chromium asks for the manifest only when it has a window, and pings depend on how long this took.
    unsure = {"manifest", "the message ping"}
    assert visitor.seen.keys() - unsure == real.seen.keys() - unsure
    assert visitor.files == real.files
    assert experience.misses == []

    # The benchmark's verdict notices what happened behind its back: Chromium's seat and its moves.
    assert Move.objects.filter(match=match.get()).count() == experience.moves.total() + 2
    misses = list(judge_play(swiss, experience))
    assert "moves stored but not sent (2)" in misses
    assert "the wait for round 1's last deal is inf s, and should be under 20" in misses


@pytest.mark.parametrize(("script", "connection"), [("feeds.js", Connection), ("socket.js", TableConnection)])
def test_a_visitor_pings_and_retries_as_often_as_the_page(script, connection):
    [timing] = re.findall(r"const TIMING = \{(.*)\}", (ROOT / "config/static/js" / script).read_text())
    seconds = [int(ms) / 1000 for ms in re.findall(r"\d[\d_]*", timing)]
    assert (*seconds, "ifQuiet: true" in timing) == connection.timing
