"""How soon bots answer people at a few tables and at many, and how much the experts think meanwhile.

An answer runs from a person's move to the bot's.
"""

import asyncio
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from random import Random
from time import perf_counter

from benchmarks.load import stock
from benchmarks.load.client import Failure
from benchmarks.load.contenders.tapete import MOVES_IN_A_HAND, Page
from benchmarks.load.measure import percentile_ms
from benchmarks.load.play import PATIENCE, a_few_at_a_time
from benchmarks.load.usage import cpu_seconds
from benchmarks.throwaway import default_site
from common.types import Json
from games.bots.levels import bot_for
from games.rules.catalog import GAMES
from tests.running_site import Site

FEW = 10
MANY = {"casual": 300, "expert": 200}
MAX_CASUAL_SLOWDOWN = 1.5
MAX_EXPERT_MS = 2000


class Person(Page):
    """Plays as the casual bot would."""

    def __init__(self, each: stock.Stocked) -> None:
        super().__init__(each.tokens[0])
        self._choose, self._rng = bot_for(each.match.game, "casual"), Random(each.match.seed)

    def choices(self, view: Json) -> Sequence[Json]:
        return [self._choose(view, [], self._rng)] if view["turn"] == view["seat"] else []

    async def play(self, *, seconds: float, every: float) -> tuple[list[float], int]:
        """The seconds from each of its moves to the bot's answer, and how many moves the bot made."""
        answers, bot_moves, ends = [], 0, perf_counter() + seconds
        due = perf_counter() + self._rng.uniform(0, every)
        while due < ends and not self.over:
            await asyncio.sleep(due - perf_counter())
            async with asyncio.timeout(2 * PATIENCE):
                sent, own = perf_counter(), self.version + 1
                self.send_move(self.legal[0])
                await self.hear(own)
                if self.version > own or not (self.legal or self.over):
                    await self.hear(own + 1)
                    answers.append(self.heard_at - sent)
                while not (self.legal or self.over):
                    await self.hear(self.version + 1)
            bot_moves += self.version - own
            due = max(due + every, perf_counter())
        return answers, bot_moves


@dataclass
class Answers:
    seconds: list[float]
    errors: list[str]
    #: CPU milliseconds for each move of a bot: the site's, with the person's move, and the thinking's.
    site_ms: float
    thinking_ms: float

    @property
    def p90(self) -> float:
        return percentile_ms(self.seconds, 90)

    def __str__(self) -> str:
        p50, worst = (percentile_ms(self.seconds, percent) for percent in (50, 100))
        return (
            f"{len(self.seconds)} answers, in ms: p50 {p50:.0f}, p90 {self.p90:.0f}, worst {worst:.0f}."
            f" CPU ms for each: site {self.site_ms:.1f}, thinking {self.thinking_ms:.1f}"
        )


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES), help="each in turn")
    parser.add_argument("--levels", nargs="+", choices=MANY, default=list(MANY), help="each in turn")
    parser.add_argument("--tables", type=int, help=f"how many are many, if not {MANY}")
    parser.add_argument("--every", type=float, default=3, help="seconds between a person's moves")
    parser.add_argument("--seconds", type=float, default=30, help="measured at each number of tables")


async def run(options: Namespace) -> list[str]:
    misses = []
    for game, level in product(options.games, options.levels):
        with default_site() as site:
            counts = (FEW, options.tables or MANY[level])
            few, many = [await _measure(site, game, level, tables, options) for tables in counts]
        misses += [f"{game}, {level}: {miss}" for miss in _judge(level, few, many)]
    return misses


def _judge(level: str, few: Answers, many: Answers) -> list[str]:
    misses = few.errors + many.errors
    if level == "casual":
        print(verdict := f"The answer takes {many.p90 / few.p90:.2f} times as long (p90).")
        if many.p90 > MAX_CASUAL_SLOWDOWN * few.p90:
            misses.append(f"{verdict} The limit is {MAX_CASUAL_SLOWDOWN}.")
    else:
        print(f"An expert thinks {many.thinking_ms / few.thinking_ms:.0%} as long as at {FEW} tables.")
        if many.p90 >= MAX_EXPERT_MS:
            misses.append(f"p90 is {many.p90:.0f} ms, and should be under {MAX_EXPERT_MS}")
    return misses


async def _measure(site: Site, game: str, level: str, tables: int, options: Namespace) -> Answers:
    stock.store(matches := _against_bots(game, level, tables))
    people = [Person(each) for each in matches]
    await a_few_at_a_time(
        person.visit(site.port, each.match.pk) for person, each in zip(people, matches, strict=True)
    )

    async def play(seconds: float) -> list[tuple[list[float], int] | BaseException]:
        playing = (person.play(seconds=seconds, every=options.every) for person in people)
        return await asyncio.gather(*playing, return_exceptions=True)

    def cpu() -> dict[str, float]:
        return cpu_seconds({"all": [each.pid for each in site.processes.values()], "thinking": site.thinkers})

    await play(options.every)  # to warm up
    before, outcomes, after = cpu(), await play(options.seconds), cpu()
    for person in people:
        person.close()

    seconds, bot_moves, errors = [], 0, set()
    for outcome in outcomes:
        if isinstance(outcome, Failure | TimeoutError):
            errors.add(str(outcome) or f"no answer in {2 * PATIENCE} s")
        elif isinstance(outcome, BaseException):
            raise outcome
        else:
            seconds += outcome[0]
            bot_moves += outcome[1]
    used = {name: 1000 * (after[name] - before[name]) / max(bot_moves, 1) for name in after}
    answers = Answers(seconds, sorted(errors), used["all"] - used["thinking"], used["thinking"])
    print(f"{game}, {tables} tables of {level} bots: {answers}")
    return answers


def _against_bots(game: str, level: str, tables: int) -> list[stock.Stocked]:
    """Each is part of the way through a hand, with the person to move."""
    matches, rng = stock.deal(game, [GAMES[game].options({})["target"]] * tables), Random(15)
    for each in matches:
        seat, moves_left = each.match.seated[1], rng.randrange(MOVES_IN_A_HAND // 2)
        seat.user, seat.bot = None, level
        while moves_left > 0 or each.match.position.turn == seat.number:
            each.play(bot_for(game, "random")(each.view, [], rng))
            moves_left -= 1
    return matches
