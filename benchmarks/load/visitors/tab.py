"""A browser's tab on Tapete: it loads a page, and then does what that page's scripts do."""

import asyncio
import html
import json
import re
from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from time import perf_counter
from urllib.parse import urlencode

from benchmarks.load.client import Failure
from benchmarks.load.visitors.browser import Browser, kind_of
from benchmarks.load.visitors.table import TableConnection

SECONDS_TO_RELOAD = 3


class Tab:
    def __init__(self, browser: Browser, *, every: float = 3) -> None:
        self.browser, self.experience, self.every = browser, browser.experience, every
        self.url = self.html = ""
        self.table: TableConnection | None = None
        self._scripts: list[asyncio.Task[None]] = []
        self._called: asyncio.Future[str] = asyncio.Future()
        self._followed: set[str] = set()
        self._has_worker = False

    async def open(self, url: str) -> None:
        """Whoever gets a broken page loads it again."""
        began = perf_counter()
        while True:
            try:
                page = await self.browser.document(url)
                self._leave()
                await self.browser.fetch_files(page)
                break
            except Failure as failure:
                self.experience.errors[str(failure)] += 1
                await asyncio.sleep(SECONDS_TO_RELOAD)
        self.experience.pages[kind_of(url)].append(perf_counter() - began)
        self.url, self.html = url, page
        self._run_scripts()

    async def stay(self, until: Awaitable[object]) -> bool:
        """Stay on the page, unless it calls its reader to a table. Says whether it did."""
        waiting = asyncio.ensure_future(until)
        try:
            await asyncio.wait([waiting, self._called], return_when=asyncio.FIRST_COMPLETED)
        finally:
            waiting.cancel()
        if not self._called.done():
            return False
        url, self._called = self._called.result(), asyncio.Future()
        await self.open(url)
        return True

    async def close(self) -> None:
        scripts = self._scripts
        self._leave()
        await asyncio.gather(*scripts, return_exceptions=True)
        await self.browser.close()

    def _leave(self) -> None:
        for script in self._scripts:
            script.cancel()
        self._scripts, self.table = [], None

    def _run_scripts(self) -> None:
        self.browser.cookies["time_zone"] = "Europe/Madrid"
        self._start(self._update_worker())
        if path := self._find(r'id="match"[^>]* data-socket="([^"]+)"'):
            self.table = TableConnection(self.browser, path, every=self.every)
            self._start(self.table.hold())
        if url := self._find(r'id="notice-tray"[^>]* data-url="([^"]+)"'):
            self._start(self._poll_calls(url))
        if self._find(r'hx-get="([^"]+)"'):
            self._start(self._poll_news())

    def _start(self, script: Coroutine[None, None, None]) -> None:
        def note_failure(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                self.experience.errors[str(error) if isinstance(error, Failure) else repr(error)] += 1

        self._scripts.append(asyncio.create_task(script))
        self._scripts[-1].add_done_callback(note_failure)

    def _find(self, pattern: str) -> str | None:
        return (found := re.search(pattern, self.html)) and html.unescape(found[1])

    def _follow(self, url: str) -> None:
        if url not in self._followed and not self._called.done():
            self._followed.add(url)
            self._called.set_result(url)

    async def _update_worker(self) -> None:
        """A browser looks for a new service worker soon after each page, and the first fetches its page."""
        if self._has_worker:
            await asyncio.sleep(1)
        answer = await self.browser.get(self._find(r'data-worker="([^"]+)"'))
        if answer.status == 200 and not self._has_worker:
            self._has_worker = True
            await self.browser.get(re.search(r'"page": "([^"]+)"', answer.text)[1])

    async def _poll_calls(self, url: str) -> None:
        while True:
            await asyncio.sleep(4)
            with suppress(TimeoutError):
                async with asyncio.timeout(10):
                    answer = await self.browser.get(f"{url}?{urlencode({'at': self.url})}")
                    if answer.status == 200 and (go := json.loads(answer.text)["go"]):
                        self._follow(go)

    async def _poll_news(self) -> None:
        while url := self._find(r'hx-get="([^"]+)"'):
            await asyncio.sleep(3)
            with suppress(TimeoutError):
                async with asyncio.timeout(10):
                    answer = await self.browser.get(url, {"HX-Request": "true"})
                    if answer.status == 200:
                        self.html = answer.text
