"""Trains the player and then the judge. Run `python -m benchmarks.mentiroso.train`.

The player learns in stages, against itself and the sparring styles. After each stage but the last, an exploiter
learns to beat it and joins the league that it meets from then on.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.mentiroso.learning import learn, new_network
from benchmarks.mentiroso.lessons import JudgeLesson, PlayerLesson
from benchmarks.mentiroso.matches import Seating, hands_won
from games.bots.mentiroso.features import features, rank_order
from games.bots.mentiroso.memory import Memory
from games.bots.mentiroso.network import FOLDER, Network
from games.bots.mentiroso.policy import OUTPUTS


class Stage(NamedTuple):
    rounds: int
    rate: float
    #: The reward for mixing, at its start and its end.
    mixing: tuple[float, float]


JOBS = 2
HIDDEN = (256, 128, 128)
TABLES = {2: 768, 3: 384, 4: 128, 5: 320}
STAGES = [Stage(180, 1.2e-3, (0.06, 0.03))]
EXPLOITER_ROUNDS = 20
JUDGE_ROUNDS = 50
#: Single hands against the league, with the usual pack.
DUEL = Seating(tables={2: 2000}, line_ups=(0, 0, 0, 1), packs=(1,), goes_on=0)


def new_player(seed: int) -> Network:
    blank = Memory.blank(1, 2)
    inputs = features(blank, rank_order(blank)).shape[1]
    return new_network([inputs, *HIDDEN, OUTPUTS], np.random.default_rng(seed))


def train_player(player: Network, league: Sequence[Network], stage: Stage, seed: int) -> Network:
    seating = Seating(tables=TABLES, line_ups=(0.35, 0.35, 0.15, 0.15) if league else (0.4, 0.4, 0.2))
    lessons = [PlayerLesson(seating, [seed, len(league), job], stage.mixing, league) for job in range(JOBS)]
    sparring = Seating(tables=dict.fromkeys(TABLES, 1000), line_ups=(0, 1))
    for number, network in enumerate(learn(player, lessons, rounds=stage.rounds, steps=24, rate=stage.rate), 1):
        if number % (stage.rounds // 2) == 0:
            shares = [f"{seats * hands_won([network], seats, sparring, 0).mean():.2f}" for seats in (2, 3, 5)]
            print(f"Round {number}: fair shares at 2, 3 and 5 seats in sparring:", *shares, flush=True)
    return network


def train_exploiter(start: Network, victim: Network, rounds: int, seed: int) -> Network:
    lessons = [PlayerLesson(DUEL, [seed, job], (0.02, 0), [victim]) for job in range(JOBS)]
    for number, network in enumerate(learn(start, lessons, rounds=rounds, steps=24, rate=1e-3), 1):
        if number % (rounds // 2) == 0:
            print(f"Round {number}: an exploiter wins {hands_won([network, victim], 2, DUEL, 0).mean():.1%}")
    return network


def train_judge(player: Network, seed: int) -> Network:
    """It starts from the player's hidden layers."""
    seating = Seating(tables=TABLES, line_ups=(0.35, 0.25, 0.4))
    lessons = [JudgeLesson(seating, [seed, JOBS + job], player) for job in range(JOBS)]
    start = Network(player.weights[:-2] + new_network([HIDDEN[-1], 4], np.random.default_rng(seed)).weights)
    *_, judge = learn(start, lessons, rounds=JUDGE_ROUNDS, steps=48, rate=1e-3)
    return judge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=FOLDER, help="for the two files")
    given = parser.parse_args()
    player, league = new_player(given.seed), []
    for number, stage in enumerate(STAGES):
        if number:
            league.append(train_exploiter(player, player, EXPLOITER_ROUNDS, given.seed))
        player = train_player(player, league, stage, given.seed)
    player.save(given.folder / "player.npz")
    train_judge(player, given.seed).save(given.folder / "judge.npz")


if __name__ == "__main__":
    main()
