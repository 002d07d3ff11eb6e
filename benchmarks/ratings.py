"""How many matches each rating model takes to order players of known strength.

Run `scripts/in-venv dev python -m benchmarks.ratings`.

It simulates five leagues of 60 players, whose true strengths have standard deviations from 80 to 240.
Everyone plays 100 matches against random opponents.

It also tries other values of sigma, tau and gamma. The simulated players never improve, which favours a small
tau.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from statistics import NormalDist, fmean, pstdev
from typing import Any

from openskill.models import BradleyTerryFull, PlackettLuce, ThurstoneMostellerFull

from games.ratings.maths import MODEL, NEWCOMER, Player, Side, Skill, skills_after
from games.rules.ranking import places

PLAYERS, ROUNDS = 60, 100
# How far real players differ is unknown, so there is a league for each of these standard deviations.
SPREADS = (80, 120, 160, 200, 240)
# Each side's luck in a match. With it, a lead of 100 points wins 64% of the time, as on Elo's scale.
LUCK = 200
ORDERED = 0.8


@dataclass(frozen=True, slots=True)
class Table:
    sides: Sequence[int]
    partners: int = 1


LADDERS = {
    "escoba-2": Table(sides=[2]),
    "escoba-multi": Table(sides=[3, 4]),
    "escoba-pairs": Table(sides=[2], partners=2),
    "mentiroso": Table(sides=[2, 3, 4, 5]),
}


def variant(kind: Any = BradleyTerryFull, **changes: Any) -> Any:
    ours = {"mu": MODEL.mu, "sigma": MODEL.sigma, "beta": MODEL.beta, "tau": MODEL.tau, "gamma": MODEL.gamma}
    return kind(**ours | changes)


CANDIDATES = {
    "Bradley-Terry, as on the site": MODEL,
    "Bradley-Terry, sigma 80": variant(sigma=80),
    "Bradley-Terry, sigma 175": variant(sigma=175),
    "Bradley-Terry, tau 12": variant(tau=12),
    "Bradley-Terry, openskill's gamma": variant(gamma=BradleyTerryFull().gamma),
    "Plackett-Luce": variant(PlackettLuce),
    "Thurstone-Mosteller": variant(ThurstoneMostellerFull, beta=LUCK),
}


def play_round(table: Table, strengths: Sequence[float], rng: Random) -> Iterator[list[Side]]:
    """Everyone plays once, against opponents drawn at random. A player's seat is their number."""
    size = rng.choice(table.sides) * table.partners
    order = rng.sample(range(PLAYERS), PLAYERS)
    for start in range(0, PLAYERS, size):
        teams = [order[n : n + table.partners] for n in range(start, start + size, table.partners)]
        scores = [rng.gauss(sum(strengths[player] for player in team), LUCK) for team in teams]
        earned = places([(score,) for score in scores])
        yield [
            Side(players=tuple(Player(seat=player, user_id=player) for player in team), place=place)
            for team, place in zip(teams, earned, strict=True)
        ]


def league(table: Table, model: Any, spread: int) -> Iterator[tuple[float, float]]:
    """After each round, the share of pairs of players in the right order, and a rating's typical error."""
    rng = Random(spread)
    strengths = [NormalDist(NEWCOMER.mu, spread).inv_cdf((rank + 0.5) / PLAYERS) for rank in range(PLAYERS)]
    skills = dict.fromkeys(range(PLAYERS), Skill(model.mu, model.sigma))
    for _ in range(ROUNDS):
        for sides in play_round(table, strengths, rng):
            skills |= skills_after(sides, skills, model)
        ratings = [skills[player].mu for player in range(PLAYERS)]
        in_order = fmean(weaker < stronger for weaker, stronger in combinations(ratings, 2))
        yield in_order, pstdev(rating - true for rating, true in zip(ratings, strengths, strict=True))


def measure(table: Table, model: Any) -> str:
    rounds = list(zip(*(league(table, model, spread) for spread in SPREADS), strict=True))
    in_order = [fmean(share for share, _ in leagues) for leagues in rounds]
    errors = [fmean(error for _, error in leagues) for leagues in rounds]
    needed = next((str(n) for n, share in enumerate(in_order, 1) if share >= ORDERED), f"over {ROUNDS}")
    return f"{needed} / {in_order[-1]:.0%} / {errors[9]:.0f} / {errors[-1]:.0f}"


if __name__ == "__main__":
    print(f"Matches to order {ORDERED:.0%} of pairs / ordered at the end / error after 10 / at the end\n")
    print("| Model |", " | ".join(LADDERS), "|")
    for name, candidate in CANDIDATES.items():
        print(
            f"| {name} |",
            " | ".join(measure(table, candidate) for table in LADDERS.values()),
            "|",
            flush=True,
        )
    print(f"\n{time.process_time():.0f} s of CPU")
