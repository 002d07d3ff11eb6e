"""How a level fares alone among each kind of rival. Run `python -m benchmarks.mentiroso.strength RIVAL...`.

A rival is a level, a `module:function`, or one of the `STYLES`. Never tune against `held-out`.
"""

import argparse
import json
from functools import partial
from itertools import product
from statistics import mean

from benchmarks.mentiroso.styles import STYLES
from common.types import Json
from common.worker_process import in_order
from games.bots.arena import Arena
from games.bots.levels import Bot
from games.bots.lineup import find_bot
from games.bots.simulation import NamedBot
from games.bots.tally import Tally
from games.rules.mentiroso.game import GAME


def alone_among(bot: Bot, rival: Bot, options: Json, matches: int, seed: object, jobs: int) -> Tally:
    bots = [NamedBot("alone", bot), *[NamedBot("rival", rival)] * (options["seats"] - 1)]
    return Arena(GAME, GAME.options(options), bots, seed).run(matches, jobs=jobs)


def fair_shares(tally: Tally) -> str:
    share, seats = tally.standings()[0].share, len(tally.standings())
    return f"{share.value * seats:.2f} [{share.low * seats:.2f}, {share.high * seats:.2f}]"


def rivals_in(group: str) -> dict[str, Bot]:
    return STYLES.get(group) or {group: find_bot(GAME, group).choose}


def play_cell(given: argparse.Namespace, group: str, cell: tuple[str, int]) -> Tally:
    """It finds the rival by name, since a style can't be sent to another process."""
    name, seats = cell
    bot, options = find_bot(GAME, given.level).choose, given.options | {"seats": seats}
    return alone_among(bot, rivals_in(group)[name], options, given.matches, given.seed, jobs=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="+")
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 5])
    parser.add_argument("--level", default="expert")
    parser.add_argument("--options", type=json.loads, default={}, help='such as {"pack": 48, "jokers": true}')
    parser.add_argument("--matches", type=int, default=120, help="for each rival and number of seats")
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    for group in given.rivals:
        multiples, efforts, names = [], [], list(rivals_in(group))
        cells = in_order(partial(play_cell, given, group), product(names, given.seats), jobs=given.jobs)
        for name in names:
            tallies = [next(cells) for _ in given.seats]
            multiples += [tally.standings()[0].share.value * len(tally.standings()) for tally in tallies]
            efforts += [tally.efforts["alone"] for tally in tallies]
            print(f"| {name} | {' | '.join(map(fair_shares, tallies))} |", flush=True)
        print(
            f"{group}: {mean(multiples):.2f} fair shares on average, "
            f"{mean(effort.mean for effort in efforts) * 1000:.1f} ms a move, "
            f"{max(effort.worst for effort in efforts) * 1000:.0f} at worst",
            flush=True,
        )


if __name__ == "__main__":
    main()
