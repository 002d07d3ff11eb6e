"""An online Swiss and its watchers, all with browsers, on the site as `tapete serve` runs it.

Entrants follow the call to their table, chat, and go back to the standings. Watchers follow the standings,
and now and then a table. A table moves every 3 seconds. Matches are to one point, with a limit of two minutes
and breaks of 15 seconds, so a run takes nine minutes. A page's time includes its files and any retries. A
dropped socket or stale standings count as errors.
"""

import asyncio
import random
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from math import inf
from time import perf_counter

from django.db.models import Count

from benchmarks.load import stock
from benchmarks.load.gauges import gauged
from benchmarks.load.measure import describe_delays, percentile_ms, under
from benchmarks.load.play import a_few_at_a_time
from benchmarks.load.visitors import people
from benchmarks.load.visitors.browser import kind_of
from benchmarks.load.visitors.experience import Experience
from benchmarks.load.visitors.tab import Tab
from benchmarks.throwaway import default_site
from games.matches.models import Move
from tournaments.models import Place, Tournament

MAX_SECONDS_TO_DEAL = 20
MAX_PAGE_MS = 1000
MAX_MOVE_MS = 250
MAX_MB = 600
#: For the last matches' players to go back to the standings.
SECONDS_AFTERWARDS = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--entrants", type=int, default=512, help="people who play")
    parser.add_argument("--watchers", type=int, default=500, help="a quarter of whom are not logged in")
    parser.add_argument("--rounds", type=int, default=3, help="each of one hand, or two minutes at most")
    parser.add_argument("--every", type=float, default=3, help="mean seconds between a table's moves")
    parser.add_argument("--arrival", type=float, default=60, help="seconds over which everyone comes")
    parser.add_argument("--patience", type=float, default=900, help="seconds after which it gives up")


async def run(options: Namespace) -> list[str]:
    experience = Experience()
    with default_site() as site:
        entrants = stock.new_users(options.entrants)
        strangers = options.watchers // 4
        cookies = stock.log_in([*entrants, *stock.new_users(options.watchers - strangers)]) + [{}] * strangers
        roles = [people.take_part] * options.entrants + [people.watch] * options.watchers
        async with people.tabs_of(site.url, cookies, experience, every=options.every) as tabs:
            swiss = stock.open_swiss(entrants, rounds=options.rounds, starts_in=options.arrival + 5)

            async def come(role: Callable[[Tab, str], Awaitable[None]], tab: Tab) -> None:
                await asyncio.sleep(random.uniform(0, options.arrival))
                await role(tab, swiss.pk)

            async with gauged(site) as gauges, asyncio.TaskGroup() as group:
                crowd = [group.create_task(come(role, tab)) for role, tab in zip(roles, tabs, strict=True)]
                await _wait_for_the_end(swiss, experience, options.patience)
                for person in crowd:
                    person.cancel()
            if swiss.status == Tournament.Status.FINISHED:
                await _check_for_stale_pages(tabs, experience)
        print(gauges)
        misses = [*_judge_pages(experience), *judge_play(swiss, experience)]
        audit = site.run("audit", check=False)
        print(f"The audit: {(audit.stdout + audit.stderr).strip()}")
        misses += ["the audit failed"] if audit.returncode else []
        print(f"Errors: {'; '.join(experience.misses) or 'none'}")
    return [*experience.misses, *misses, *under(MAX_MB, gauges.peak_mb, "the site's memory", "MB")]


async def _wait_for_the_end(swiss: Tournament, experience: Experience, patience: float) -> None:
    began = perf_counter()
    while swiss.status != Tournament.Status.FINISHED:
        if perf_counter() > began + patience:
            experience.errors[f"the tournament had not ended after {patience:.0f} s"] += 1
            return
        await asyncio.sleep(SECONDS_AFTERWARDS)
        await swiss.arefresh_from_db(fields=["status"])
        print(
            f"{perf_counter() - began:4.0f} s: {sum(map(len, experience.pages.values()))} pages,"
            f" {len(experience.dealt)} deals, {len(experience.delays)} moves,"
            f" {experience.traffic['503s']} 503s, {experience.errors.total()} errors"
        )
    await asyncio.sleep(SECONDS_AFTERWARDS)


async def _check_for_stale_pages(tabs: Sequence[Tab], experience: Experience) -> None:
    """Or a site could meet every target by sending no news."""
    at_standings = [tab for tab in tabs if kind_of(tab.url) == "tournaments:standings"]
    stale = await a_few_at_a_time(tab.is_stale() for tab in at_standings)
    experience.errors["standings that missed the last news"] += sum(stale)


def _judge_pages(experience: Experience) -> list[str]:
    print("Traffic:", ", ".join(f"{count} {what}" for what, count in experience.traffic.items()))
    everything = [seconds for times in experience.pages.values() for seconds in times]
    for view, times in [*experience.pages.items(), ("all pages", everything)]:
        print(f"{view}, {len(times)} times, in ms: {describe_delays(times, tail=95)}")
    return under(MAX_PAGE_MS, percentile_ms(everything, 95), "p95 of a page", "ms")


def judge_play(swiss: Tournament, experience: Experience) -> Iterator[str]:
    """Everybody came and played in time, so any walkover or timeout is the site's fault."""
    for drawn in swiss.rounds.all():
        deals = [experience.dealt[match] for match in drawn.tables.values_list("match", flat=True)]
        last = max(max(seats.values()) if len(seats) == 2 else inf for seats in deals)
        seconds = last - drawn.drawn_at.timestamp()
        print(f"Round {drawn}: the last of {len(deals)} tables saw its cards {seconds:.1f} s after the draw.")
        yield from under(MAX_SECONDS_TO_DEAL, seconds, f"the wait for round {drawn}'s last deal", "s")

    print(f"{len(experience.delays)} moves, in ms to the other seat: {describe_delays(experience.delays)}")
    yield from under(MAX_MOVE_MS, percentile_ms(experience.delays, 99), "p99 of a move", "ms")

    moves = Move.objects.filter(match__tournament_table__round__tournament=swiss).order_by()
    stored = Counter(dict(moves.filter(auto=False).values_list("match").annotate(Count("pk"))))
    faults = {
        "unfair walkovers": Place.objects.filter(round__tournament=swiss, absent=True).count(),
        "moves made for a player who had run out of time": moves.filter(auto=True).count(),
        "moves sent but not stored": (experience.moves - stored).total(),
        "moves stored but not sent": (stored - experience.moves).total(),
    }
    print(", ".join(f"{count} {fault}" for fault, count in faults.items()))
    yield from (f"{fault} ({count})" for fault, count in faults.items() if count)
