"""The whole site's CPU time for one logged-in request for each of its busiest pages, once it is warm."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from benchmarks.load.club import ENTRANTS, stock_club
from benchmarks.load.gauges import gauged
from benchmarks.load.measure import under
from benchmarks.load.visitors.experience import Experience
from benchmarks.load.visitors.people import tabs_of
from benchmarks.load.visitors.tab import Tab
from benchmarks.throwaway import default_site

MAX_MS = 8


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--times", type=int, default=3, help=f"that each of {ENTRANTS} people asks for a page"
    )


async def run(options: Namespace) -> list[str]:
    misses = []
    with default_site(idle_work=False) as site:
        club = stock_club(ENTRANTS)
        async with tabs_of(site.url, club.cookies, Experience()) as tabs:
            for name, url in club.pages.items():
                await _ask_in_turn(tabs[:10], url)  # to warm up, in both languages
                async with gauged(site) as gauges:
                    await _ask_in_turn(tabs * options.times, url)
                cost = 1000 * gauges.site_cpu / (len(tabs) * options.times)
                print(f"{cost:.1f} CPU ms for {name}")
                misses += under(MAX_MS, cost, f"the cost of {name}", "ms")
    return misses


async def _ask_in_turn(tabs: Sequence[Tab], url: str) -> None:
    for tab in tabs:
        await tab.browser.document(url)
