"""How often claims are lies, beside the odds of a review. Run `python -m benchmarks.mentiroso_odds`."""

import argparse
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.mentiroso.styles import KNOWN, NAMED
from common.types import Json
from games.bots import mentiroso
from games.bots.levels import Bot
from games.bots.simulation import NamedBot, play_match
from games.rules.mentiroso.claims import is_true
from games.rules.mentiroso.game import Mentiroso

GAME = Mentiroso()
PLAYERS = [*NAMED.values(), *KNOWN.values(), mentiroso.casual, mentiroso.strong]
EDGES = [0, 0.03, 0.2, 0.4, 0.6, 0.8, 1]
#: Later claims are left out, so that a stalled hand counts for no more than a long one.
MAX_CLAIMS = 60


class Claim(NamedTuple):
    chance: float
    lied: bool


def claims_of_a_hand(rng: Random) -> list[Claim]:
    """Each as the next player doubts it, at a table of any size among players of any style."""
    claims: list[Claim] = []
    moves: list[Json] = []

    def watched(choose: Bot, view: Json, log: list[Json], luck: Random) -> Json:
        if "challenge" in view["actions"] and len(claims) < MAX_CLAIMS:
            lied = not all(is_true(card, view["claim"]) for card in moves[-1]["cards"])
            claims.append(Claim(mentiroso.doubt(view, log).chance, lied))
        moves.append(choose(view, log, luck))
        return moves[-1]

    bots = [NamedBot("", partial(watched, player)) for player in rng.sample(PLAYERS, rng.randint(2, 5))]
    play_match(GAME, GAME.options({"seats": len(bots)}), bots, rng)
    return claims


def rows(claims: list[Claim]) -> Iterator[str]:
    names = [*(f"{low:.0%} to {high:.0%}" for low, high in pairwise(EDGES)), "proved"]
    bands = defaultdict(list)
    for claim in claims:
        bands[bisect_right(EDGES, claim.chance) - 1].append(claim)
    for index, band in sorted(bands.items()):
        given, found = fmean(claim.chance for claim in band), fmean(claim.lied for claim in band)
        yield f"| {names[index]} | {len(band):,} | {given:.0%} | {found:.0%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=300)
    hands = range(parser.parse_args().hands)
    print(*rows([claim for hand in hands for claim in claims_of_a_hand(Random(f"odds|{hand}"))]), sep="\n")


if __name__ == "__main__":
    main()
