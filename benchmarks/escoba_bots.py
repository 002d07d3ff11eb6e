"""How Escoba's levels fare against each other. Run `python -m benchmarks.escoba_bots [ROW=MATCHES ...]`.

One side of a level sits against the rival on every other side, with the default options but for
`--scoring`. A step between levels is clear from 1.25 fair shares. Tune on another `--seed`.
"""

import argparse
from typing import NamedTuple

from common.types import Json
from games.bots.arena import Arena
from games.bots.levels import bot_for
from games.bots.simulation import NamedBot
from games.rules.escoba.game import Escoba

GAME = Escoba()
TABLES: dict[str, Json] = {
    "two": {"seats": 2},
    "three": {"seats": 3},
    "four": {"seats": 4},
    "pairs": {"seats": 4, "teams": True},
}


class Row(NamedTuple):
    table: str
    level: str
    rival: str


MATCHES = {
    Row("two", "casual", "random"): 400,
    Row("two", "strong", "casual"): 300,
    Row("two", "expert", "casual"): 200,
    Row("two", "expert", "strong"): 240,
    Row("three", "casual", "random"): 120,
    Row("three", "strong", "casual"): 300,
    Row("three", "expert", "strong"): 45,
    Row("four", "casual", "random"): 120,
    Row("four", "strong", "casual"): 320,
    Row("four", "expert", "strong"): 40,
    Row("pairs", "casual", "random"): 200,
    Row("pairs", "strong", "casual"): 200,
    Row("pairs", "expert", "strong"): 78,
}


def measure(row: Row, matches: int, *, scoring: str, seed: str, jobs: int, effort: float) -> str:
    """One side of the level, against the rival on every other side."""
    options = GAME.options(TABLES[row.table] | {"scoring": scoring})
    first_side = GAME.sides(options)[0]
    levels = [row.level if seat in first_side else row.rival for seat in range(options["seats"])]
    bots = [NamedBot(level, bot_for(GAME.name, level, effort=effort)) for level in levels]
    tally = Arena(GAME, options, bots, seed=seed).run(matches, jobs=jobs)
    standing, thought = tally.standings()[0], tally.efforts[row.level]
    share, lead, gap = standing.share, standing.lead, tally.comparisons()[0].rating_gap
    sides = len(GAME.sides(options))
    cells = [
        row.table,
        f"`{row.level}`",
        f"`{row.rival}`",
        f"{matches}",
        f"{share.value:.1%} [{share.low:.1%}, {share.high:.1%}]",
        f"{share.value * sides:.2f} [{share.low * sides:.2f}, {share.high * sides:.2f}]",
        f"{gap.value:.0f} [{gap.low:.0f}, {gap.high:.0f}]",
        f"{lead.value:+.2f} [{lead.low:+.2f}, {lead.high:+.2f}]",
        f"{thought.mean * 1000:.1f}, {thought.worst * 1000:.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help="such as pairs,expert,strong=400; default: those of the docs")
    parser.add_argument("--scoring", default=GAME.options({})["scoring"])
    parser.add_argument("--seed", default="steps")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1, help="an expert's, from 0 to 1, as under load")
    given = vars(parser.parse_args())
    rows = (each.split("=") for each in given.pop("rows"))
    chosen = {Row(*row.split(",")): int(count) for row, count in rows}
    print("| Table | Level | Rival | Matches | Wins | Fair shares | Rating gap | Lead | Mean and worst ms |")
    for row, matches in (chosen or MATCHES).items():
        print(measure(row, matches, **given), flush=True)


if __name__ == "__main__":
    main()
