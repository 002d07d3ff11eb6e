"""A browser's tab on Tapete: it loads a page, and then does what that page's scripts do."""

import asyncio
import html
import re
from collections.abc import Awaitable, Coroutine
from time import perf_counter

from benchmarks.load.client import Failure
from benchmarks.load.visitors.browser import Browser, kind_of
from benchmarks.load.visitors.connection import Connection
from benchmarks.load.visitors.feeds import ZONE, Feeds
from benchmarks.load.visitors.table import TableConnection

SECONDS_TO_RELOAD = 3


class Tab:
    def __init__(self, browser: Browser, *, every: float = 3) -> None:
        self.browser, self.experience, self.every = browser, browser.experience, every
        self.url = self.html = ""
        self.table: TableConnection | None = None
        self._scripts: list[asyncio.Task[None]] = []
        self._call = ""
        self._called = asyncio.Event()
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
        waits = [asyncio.ensure_future(until), asyncio.create_task(self._called.wait())]
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()
        if not (call := self._call):
            return False
        self._followed.add(call)
        await self.open(call)
        return True

    async def is_stale(self) -> bool:
        """Whether loading the page again would show something else."""
        shown, fresh = self._feeds.digests, Feeds(await self.browser.document(self.url)).digests
        return any(shown.get(feed) != digest for feed, digest in fresh.items() if digest)

    async def close(self) -> None:
        scripts = self._scripts
        self._leave()
        await asyncio.gather(*scripts, return_exceptions=True)
        await self.browser.close()

    def _leave(self) -> None:
        for script in self._scripts:
            script.cancel()
        self._scripts, self.table = [], None
        self._hear_call(None)

    def _run_scripts(self) -> None:
        self.browser.cookies["time_zone"] = ZONE
        self._start(self._update_app())
        if files := self._find(r'(?s)<template id="table-files">(.*?)</template>'):
            self._start(self._fetch_ahead(re.findall(r'(?:href|src)="([^"]+)"', files)))
        self._feeds = Feeds(self.html, self._hear_call, url=self.url)
        if path := self._find(r'data-socket="([^"]+)"'):
            self.table = TableConnection(self.browser, path, self._feeds, every=self.every)
            self._start(self.table.hold())
        elif self._feeds.digests:
            self._start(Connection(self.browser, "/ws/page/", self._feeds).hold())

    def _start(self, script: Coroutine[None, None, None]) -> None:
        def note_failure(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                self.experience.errors[str(error) if isinstance(error, Failure) else repr(error)] += 1

        self._scripts.append(asyncio.create_task(script))
        self._scripts[-1].add_done_callback(note_failure)

    def _find(self, pattern: str) -> str | None:
        return (found := re.search(pattern, self.html)) and html.unescape(found[1])

    def _hear_call(self, url: str | None) -> None:
        """A page follows each call once."""
        self._call = url if url and url not in self._followed else ""
        if self._call:
            self._called.set()
        else:
            self._called.clear()

    async def _fetch_ahead(self, files: list[str]) -> None:
        for url in files:
            await self.browser.fetch(url)

    async def _update_app(self) -> None:
        """After each page, a browser looks at the home-screen app's manifest and service worker."""
        await self.browser.fetch(self._find(r'rel="manifest" href="([^"]+)"'))
        if self._has_worker:
            await asyncio.sleep(1)
        worker = await self.browser.get(self._find(r'data-worker="([^"]+)"'))
        if worker.status == 200 and not self._has_worker:
            self._has_worker = True
            await self.browser.get(re.search(r'"page": "([^"]+)"', worker.text)[1])
