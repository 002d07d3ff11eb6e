"""What entrants and watchers do on the evening of a tournament, until their task is cancelled."""

import asyncio
import random
import re
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager

from django.urls import reverse

from benchmarks.load.visitors.browser import Browser
from benchmarks.load.visitors.experience import Experience
from benchmarks.load.visitors.tab import Tab

#: The least and the most seconds on a page that someone passes through, and on one that they watch.
GLANCE = (2, 6)
WATCH = (30, 90)
SHARE_THAT_GO_TO_A_TABLE = 0.25


@asynccontextmanager
async def tabs_of(
    site: str, cookies: Iterable[Mapping[str, str]], experience: Experience, *, every: float = 3
) -> AsyncIterator[list[Tab]]:
    tabs = [Tab(Browser(site, number, each, experience), every=every) for number, each in enumerate(cookies)]
    try:
        yield tabs
    finally:
        await asyncio.gather(*(tab.close() for tab in tabs))


async def take_part(tab: Tab, tournament_id: str) -> None:
    """Come through the lobby and wait to be called. After each match, go back and on to the standings."""
    page, standings = _addresses(tournament_id, "page", "standings")
    await _wander_until_called(tab, reverse("lobby:home"), page)
    while True:
        await tab.table.over.wait()
        if not await tab.stay(_pause(GLANCE)):
            await _wander_until_called(tab, page, standings)


async def watch(tab: Tab, tournament_id: str) -> None:
    """Follow a link to the tournament, then watch the standings, and now and then one of the tables."""
    page, standings, tables = _addresses(tournament_id, "page", "standings", "rounds")
    await tab.open(page)
    await _pause(GLANCE)
    while True:
        await tab.open(standings)
        await _pause(WATCH)
        while random.random() > SHARE_THAT_GO_TO_A_TABLE:
            await _pause(WATCH)
        await tab.open(tables)
        await _pause(GLANCE)
        if links := re.findall(r'href="(/matches/\w+/)"', tab.html):
            await tab.open(random.choice(links))
            await _pause(WATCH)


async def _wander_until_called(tab: Tab, first: str, last: str) -> None:
    await tab.open(first)
    if not await tab.stay(_pause(GLANCE)):
        await tab.open(last)
        await tab.stay(asyncio.Future())


def _addresses(tournament_id: str, *views: str) -> list[str]:
    return [reverse(f"tournaments:{view}", args=[tournament_id]) for view in views]


async def _pause(bounds: tuple[float, float]) -> None:
    await asyncio.sleep(random.uniform(*bounds))
