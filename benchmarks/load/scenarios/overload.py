"""Live tables beside more requests for pages than the default site can serve."""

import asyncio
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, cycle
from math import inf
from time import perf_counter

from benchmarks.load.client import Failure
from benchmarks.load.club import stock_club
from benchmarks.load.contenders.tapete import Tapete
from benchmarks.load.gauges import gauged
from benchmarks.load.measure import describe_delays, percentile_ms, under
from benchmarks.load.play import Pace, room_of
from benchmarks.load.visitors.browser import Browser
from benchmarks.load.visitors.experience import Experience
from benchmarks.load.visitors.people import tabs_of
from benchmarks.throwaway import default_site

MAX_MOVE_MS = 1000
MAX_SECONDS_TO_RECOVER = 10
#: The site is back to normal once every page is served within this many seconds.
NORMAL = 1
BROWSERS = 1000
#: Enough to keep the site busy while its capacity is measured, and too few to be refused.
ASKING_AT_ONCE = 4
SECONDS_FOR_CAPACITY = 5
SECONDS_AFTERWARDS = 15
REQUESTS_A_SECOND_AFTERWARDS = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--times", type=float, default=3, help="as many requests as it can serve")
    parser.add_argument("--seconds", type=float, default=60, help="that the flood lasts")
    parser.add_argument("--tables", type=int, default=100, help="that play throughout")
    parser.add_argument("--every", type=float, default=3, help="seconds between a table's moves")


async def run(options: Namespace) -> list[str]:
    with default_site() as site:
        club, tapete = stock_club(BROWSERS), Tapete(site)
        tapete.staggered = True
        async with (
            tabs_of(site.url, club.cookies, Experience()) as tabs,
            room_of(tapete, options.tables) as room,
        ):
            readers = Readers([tab.browser for tab in tabs], club.pages.values())
            await readers.capacity(1)  # to warm up
            capacity, _ = await asyncio.gather(
                readers.capacity(SECONDS_FOR_CAPACITY), room.play(Pace(SECONDS_FOR_CAPACITY, options.every))
            )
            print(f"Beside {options.tables} tables it serves {capacity:.0f} pages a second.")
            playing = asyncio.create_task(
                room.play(Pace(options.seconds + SECONDS_AFTERWARDS, options.every))
            )
            async with gauged(site) as gauges:
                flood = await readers.ask_steadily(options.times * capacity, options.seconds)
            afterwards = await readers.ask_steadily(REQUESTS_A_SECOND_AFTERWARDS, SECONDS_AFTERWARDS)
            outcomes, recovery = await _sort(flood), await _seconds_to_recover(afterwards)
            delays = (await playing).delays
            await room.check_stored()

    print(f"It was asked for {len(flood) / gauges.seconds:.0f} a second.\n{gauges}")
    for outcome, times in outcomes.items():
        print(f"{outcome}, {len(times)} times, in ms: {describe_delays(times)}")
    print(f"{len(delays)} moves, in ms to the other seat: {describe_delays(delays)}")
    print(f"Pages were back to normal {recovery:.1f} s after the flood.")
    failures = Counter({outcome: len(outcomes[outcome]) for outcome in outcomes.keys() - {"200", "503"}})
    return [
        *room.errors,
        *(f"a request ended in: {outcome} ({times})" for outcome, times in failures.items()),
        *under(MAX_MOVE_MS, percentile_ms(delays, 100), "the latest move", "ms"),
        *under(MAX_SECONDS_TO_RECOVER, recovery, "the time to recover", "s"),
    ]


#: It ends with its status or failure, and the seconds that it took.
Request = asyncio.Task[tuple[str, float]]


class Readers:
    """Logged-in browsers that take turns to ask for the pages, and never wait as a 503 tells them to."""

    def __init__(self, browsers: Iterable[Browser], urls: Iterable[str]) -> None:
        self._browsers, self._urls = cycle(browsers), cycle(urls)

    async def capacity(self, seconds: float) -> float:
        """Pages served a second."""
        ends, served = perf_counter() + seconds, count()

        async def keep_asking() -> None:
            while perf_counter() < ends:
                if (await self._ask())[0] == "200":
                    next(served)

        await asyncio.gather(*(keep_asking() for _ in range(ASKING_AT_ONCE)))
        return next(served) / seconds

    async def ask_steadily(self, rate: float, seconds: float) -> list[Request]:
        """On a timetable that no slow answer shifts."""
        began, requests = perf_counter(), []
        for number in range(round(rate * seconds)):
            if (early := began + number / rate - perf_counter()) > 0:
                await asyncio.sleep(early)
            requests.append(asyncio.create_task(self._ask()))
        return requests

    async def _ask(self) -> tuple[str, float]:
        began = perf_counter()
        try:
            outcome = str((await next(self._browsers).get(next(self._urls), {"Accept": "text/html"})).status)
        except Failure as failure:
            outcome = str(failure)
        return outcome, perf_counter() - began


async def _sort(requests: Sequence[Request]) -> dict[str, list[float]]:
    times = defaultdict(list)
    for outcome, seconds in await asyncio.gather(*requests):
        times[outcome].append(seconds)
    return times


async def _seconds_to_recover(requests: Sequence[Request]) -> float:
    """Until the first request from which on all were normal."""
    normal = [outcome == "200" and seconds < NORMAL for outcome, seconds in await asyncio.gather(*requests)]
    first = next((number for number in range(len(normal)) if all(normal[number:])), inf)
    return first / REQUESTS_A_SECOND_AFTERWARDS
