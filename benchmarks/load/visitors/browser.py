"""What a browser does for any site: connections, cookies, a cache, and fetching a page with its files."""

import asyncio
import gzip
import html
import random
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter

import aiohttp
from django.urls import Resolver404, resolve

from benchmarks.load.client import Failure
from benchmarks.load.visitors.experience import Experience

CONNECTIONS = 6
PATIENCE = 120
NETWORK_ERRORS = (aiohttp.ClientError, OSError)

_FILES = re.compile(
    r'<(?:(?:script|img)\b[^>]*? src|(?:use|link rel="(?:stylesheet|\w*preload|icon)")[^>]*? href)="(/[^"#]*)'
)
_INERT = re.compile(r"<template\b.*?</template>", re.DOTALL)
_MAX_AGE = re.compile(r"max-age=(\d+)")


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if "Content-Encoding" in self.headers else self.body).decode()


def files_of(page: str) -> list[str]:
    return [html.unescape(url) for url in dict.fromkeys(_FILES.findall(_INERT.sub("", page)))]


@lru_cache(maxsize=10_000)
def kind_of(url: str) -> str:
    """The name of the view that answers it."""
    try:
        return resolve(url.partition("?")[0]).view_name
    except Resolver404:
        return "a socket" if url.startswith("/ws/") else "a file"


class Browser:
    """It begins with an empty cache. Each `number` has a network of its own, on loopback."""

    def __init__(self, site: str, number: int, cookies: Mapping[str, str], experience: Experience) -> None:
        self.site, self.cookies, self.experience = site, dict(cookies), experience
        self._headers = {"Accept-Encoding": "gzip", "Accept-Language": "es" if number % 5 else "en"}
        self._fresh_until: dict[str, float] = {}
        self._tags: dict[str, str] = {}
        address = f"127.{1 + number // 250}.{number % 250}.2"
        self._http, self._sockets = _session(address, CONNECTIONS), _session(address, 0)

    async def get(self, url: str, headers: Mapping[str, str] = {}) -> Answer:
        self.experience.traffic["requests"] += 1
        for stale_connections in range(CONNECTIONS, -1, -1):
            try:
                async with self._http.get(self.site + url, headers=self._with(headers)) as response:
                    answer = Answer(response.status, response.headers, await response.read())
                break
            except NETWORK_ERRORS as error:
                # The site may close an idle connection just as it is used, and a browser then tries another.
                if not (stale_connections and isinstance(error, aiohttp.ServerDisconnectedError)):
                    raise Failure(f"{kind_of(url)} failed with {type(error).__name__}") from None
        if "Set-Cookie" in answer.headers:
            self.cookies.update({name: cookie.value for name, cookie in response.cookies.items()})
        self.experience.traffic["503s"] += answer.status == 503
        return answer

    async def document(self, url: str) -> str:
        """A busy site answers with a page that tries again by itself."""
        while (answer := await self.get(url, {"Accept": "text/html"})).status == 503:
            await asyncio.sleep(int(answer.headers["Retry-After"]) * random.uniform(1, 2))
        return _accepted(url, answer).text

    async def fetch_files(self, page: str) -> None:
        await asyncio.gather(*(self.fetch(url) for url in files_of(page) if not self._has(url)))

    async def fetch(self, url: str) -> None:
        """Through the cache."""
        if self._has(url):
            return
        answer = await self.get(url, {"If-None-Match": self._tags[url]} if url in self._tags else {})
        if age := _MAX_AGE.search(_accepted(url, answer).headers.get("Cache-Control", "")):
            self._fresh_until[url] = perf_counter() + int(age[1])
        if tag := answer.headers.get("ETag"):
            self._tags[url] = tag

    async def connect(self, path: str) -> aiohttp.ClientWebSocketResponse:
        self.experience.traffic["sockets"] += 1
        headers = self._with({"Origin": self.site})
        return await self._sockets.ws_connect(self.site + path, headers=headers, compress=15)

    async def close(self) -> None:
        await self._http.close()
        await self._sockets.close()

    def _has(self, url: str) -> bool:
        return perf_counter() < self._fresh_until.get(url, 0)

    def _with(self, headers: Mapping[str, str]) -> dict[str, str]:
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {**self._headers, "Cookie": cookie, **headers}


def _session(address: str, connections: int) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(local_addr=(address, 0), limit=connections, keepalive_timeout=300),
        cookie_jar=aiohttp.DummyCookieJar(),  # a real one costs more than the request
        timeout=aiohttp.ClientTimeout(total=PATIENCE),
        auto_decompress=False,
    )


def _accepted(url: str, answer: Answer) -> Answer:
    if answer.status >= 400:
        raise Failure(f"{kind_of(url)} answered {answer.status}")
    return answer
