"""What logged-in pages cost while nothing happens. Half show the lobby, and half the standings."""

import asyncio
from argparse import ArgumentParser, Namespace
from itertools import cycle

from benchmarks.load.club import stock_club
from benchmarks.load.gauges import gauged
from benchmarks.load.measure import under
from benchmarks.load.play import a_few_at_a_time
from benchmarks.load.visitors.experience import Experience
from benchmarks.load.visitors.people import tabs_of
from benchmarks.throwaway import default_site

MAX_PERCENT_OF_A_CORE = 5
#: Until the site has closed the connections that loaded the pages, which it keeps for a minute.
SECONDS_TO_SETTLE = 65


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--pages", type=int, default=2000, help="each in a browser of its own")
    parser.add_argument("--seconds", type=float, default=60, help="measured")


async def run(options: Namespace) -> list[str]:
    experience = Experience()
    with default_site(idle_work=False) as site:
        club = stock_club(options.pages)
        lobby, _, standings = club.pages.values()
        async with tabs_of(site.url, club.cookies, experience) as tabs:
            await a_few_at_a_time(tab.open(url) for tab, url in zip(tabs, cycle([lobby, standings])))
            await asyncio.sleep(SECONDS_TO_SETTLE)
            print(f"{len(tabs)} pages are open, with {experience.traffic['sockets']} sockets.")
            experience.traffic.clear()
            async with gauged(site) as gauges:
                await asyncio.sleep(options.seconds)
    print("They made {requests} requests, and got {messages} messages.".format_map(experience.traffic))
    print(gauges)
    percent = 100 * gauges.site_cpu / gauges.seconds
    return experience.misses + under(MAX_PERCENT_OF_A_CORE, percent, "the site's share of a core", "per cent")
