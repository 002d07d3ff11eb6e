"""How a Mentiroso level fares alone among each style. Run `python -m benchmarks.mentiroso_bots`.

The hands in docs/figures.md were played under PyPy, and a check of 360 gave the same figures as CPython.
"""

import argparse
from statistics import mean

from benchmarks.mentiroso_styles import HELD_OUT, NAMED
from games.bots.arena import Arena
from games.bots.levels import Bot, bot_for
from games.bots.simulation import NamedBot
from games.bots.tally import Tally
from games.rules.mentiroso.game import Mentiroso

GAME = Mentiroso()
RIVALS: dict[str, dict[str, Bot]] = {
    "named": NAMED,
    "held-out": HELD_OUT,
    "levels": {f"`{level}`": bot_for(GAME.name, level) for level in ("casual", "strong")},
}


def measure(rival: Bot, seats: int, given: argparse.Namespace) -> Tally:
    bots = [NamedBot(given.level, bot_for(GAME.name, given.level)), *[NamedBot("rival", rival)] * (seats - 1)]
    return Arena(GAME, GAME.options({"seats": seats}), bots, given.seed).run(given.hands, jobs=given.jobs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rivals", choices=RIVALS, nargs="+", default=list(RIVALS))
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 5])
    parser.add_argument("--level", default="expert")
    parser.add_argument("--hands", type=int, default=60, help="for each style and number of seats")
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()

    for group in given.rivals:
        multiples, efforts = [], []
        for name, rival in RIVALS[group].items():
            cells = [name]
            for seats in given.seats:
                tally = measure(rival, seats, given)
                share = tally.standings()[0].share
                multiples.append(share.value * seats)
                efforts.append(tally.efforts[given.level])
                cells.append(f"{share.value * seats:.2f} [{share.low * seats:.2f}, {share.high * seats:.2f}]")
            print(f"| {' | '.join(cells)} |", flush=True)
        print(
            f"{group}: {mean(multiples):.2f} fair shares on average, "
            f"{mean(effort.mean for effort in efforts) * 1000:.1f} ms a move, "
            f"{max(effort.worst for effort in efforts) * 1000:.0f} at worst",
            flush=True,
        )


if __name__ == "__main__":
    main()
