"""A move's cost early and late in one long hand of Mentiroso: at moves 10 and 900."""

import asyncio
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from statistics import mean

from benchmarks.load import stock
from benchmarks.load.contenders.tapete import Page, Tapete, running_tapete
from benchmarks.load.measure import Period, compare_costs, measure
from benchmarks.load.play import PATIENCE, Pace, Room
from common.types import Json
from games.rules.cards import RANK

EARLY, LATE = 10, 900


def stall(view: Json) -> Sequence[Json]:
    """Always lie and always challenge, so that each card goes back to its hand and positions repeat."""
    if "discard" in view["actions"]:
        return [{"type": "discard", "ranks": []}]
    if "challenge" in view["actions"]:
        return [{"type": "challenge"}]
    if "play" in view["actions"]:
        card = view["hand"][-1]
        return [{"type": "play", "cards": [card], "claim": 6 if RANK[card] == 7 else 7}]
    return []


class Staller(Page):
    choices = staticmethod(stall)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--tables", type=int, default=12, help="in each turn")
    parser.add_argument("--moves", type=int, default=60, help="measured at each table")
    parser.add_argument("--repeats", type=int, default=4, help="turns for early and late each")


async def run(options: Namespace) -> list[str]:
    turns: dict[int, list[Period]] = {EARLY: [], LATE: []}
    with running_tapete() as tapete:
        await _take_turn(tapete, EARLY, options)  # to warm up
        for _ in range(options.repeats):
            for first_move, periods in turns.items():
                periods.append(await _take_turn(tapete, first_move, options))
                print(f"From move {first_move}: {periods[-1]}")
    early, late = (mean(period.cost for period in periods) for periods in turns.values())
    print(f"Mean CPU ms a move: {early:.2f} from move {EARLY}, {late:.2f} from move {LATE}.")
    errors = [miss for periods in turns.values() for period in periods for miss in period.misses()]
    return errors + compare_costs(late / early, "late in the hand")


async def _take_turn(tapete: Tapete, first_move: int, options: Namespace) -> Period:
    matches = stock.deal("mentiroso", [1] * options.tables)
    for each in matches:
        for _ in range(first_move - 1):
            each.play(*stall(each.view))
    with closing(Room(tapete, await tapete.seat_at(matches, Staller))) as room:
        await asyncio.sleep(1)  # for the last of them to settle
        return await measure(room, Pace(PATIENCE, moves=options.moves))
