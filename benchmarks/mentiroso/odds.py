"""How often claims are lies, beside the odds given. Run `python -m benchmarks.mentiroso.odds STYLES`.

Every seat, at tables of every size, has a style of that set. Each claim is judged as the next player sees it.
Styles differ far more than hands do, so the 95% intervals are over the styles that made the claims.
"""

import argparse
from bisect import bisect_right
from collections import Counter, defaultdict
from functools import partial
from itertools import chain, pairwise
from random import Random
from typing import NamedTuple

from benchmarks.mentiroso.styles import STYLES
from common.types import Json
from common.worker_process import in_order
from games.bots import mentiroso
from games.bots.intervals import Ratio
from games.bots.mentiroso.appraisal import is_lie
from games.bots.simulation import NamedBot, play_match
from games.rules.mentiroso.game import GAME

EDGES = [0, 0.03, 0.2, 0.4, 0.6, 0.8, 1]
BANDS = [*(f"{low:.0%} to {high:.0%}" for low, high in pairwise(EDGES)), "proved"]
#: Later claims are left out, so that a stalled hand counts for no more than a long one.
MAX_CLAIMS = 60


class Claim(NamedTuple):
    style: int
    chance: float
    lied: bool


def claims_of_a_hand(styles: str, hand: int) -> list[Claim]:
    rng, claims = Random(f"odds|{hand}"), []
    players = [*STYLES[styles].values()]
    moves: list[tuple[int, Json]] = []

    def watched(style: int, view: Json, log: list[Json], luck: Random) -> Json:
        if "challenge" in view["actions"] and len(claims) < MAX_CLAIMS:
            claimant, play = moves[-1]
            claims.append(Claim(claimant, mentiroso.doubt(view, log).chance, is_lie(play)))
        move = players[style](view, log, luck)
        moves.append((style, move))
        return move

    seated = rng.sample(range(len(players)), rng.randint(2, 5))
    bots = [NamedBot("", partial(watched, style)) for style in seated]
    play_match(GAME, GAME.options({"seats": len(bots)}), bots, rng)
    return claims


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", choices=STYLES)
    parser.add_argument("--hands", type=int, default=400)
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    excess, counts = defaultdict(Ratio), Counter()
    hands = in_order(partial(claims_of_a_hand, given.styles), range(given.hands), jobs=given.jobs)
    for claim in chain.from_iterable(hands):
        band = bisect_right(EDGES, claim.chance) - 1
        excess[band].add(claim.style, 100 * (claim.chance - claim.lied))
        counts[band] += 1
    print("| Odds | Claims | Points too high |")
    for band in sorted(excess):
        gap = excess[band].mean()
        print(f"| {BANDS[band]} | {counts[band]:,} | {gap.value:.1f} [{gap.low:.1f}, {gap.high:.1f}] |")


if __name__ == "__main__":
    main()
