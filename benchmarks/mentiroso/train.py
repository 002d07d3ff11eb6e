"""Trains the player and then the judge. Run `python -m benchmarks.mentiroso.train`."""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.mentiroso.learning import learn, new_network
from benchmarks.mentiroso.lessons import JudgeLesson, PlayerLesson
from benchmarks.mentiroso.matches import Seating, hands_won
from games.bots.mentiroso.features import features, rank_order
from games.bots.mentiroso.memory import Memory
from games.bots.mentiroso.network import FOLDER, Network
from games.bots.mentiroso.policy import OUTPUTS

JOBS = 2
HIDDEN = (256, 128, 128)
TABLES = {2: 768, 3: 384, 4: 128, 5: 320}


def report(network: Network, started: float) -> None:
    """Its fair shares alone among one sparring style."""
    seating = Seating(tables=dict.fromkeys(TABLES, 500), line_ups=(0, 1))
    shares = [seats * hands_won([network], seats, seating, seed=0).mean() for seats in (2, 3, 5)]
    print(f"{time.monotonic() - started:5.0f} s:", *(f"{share:.2f}" for share in shares), flush=True)


def new_player(seed: int) -> Network:
    blank = Memory.blank(1, 2)
    inputs = features(blank, rank_order(blank)).shape[1]
    return new_network([inputs, *HIDDEN, OUTPUTS], np.random.default_rng(seed))


def train_player(seed: int, rounds: int) -> Network:
    network, started = new_player(seed), time.monotonic()
    seating = Seating(tables=TABLES, line_ups=(0.4, 0.4, 0.2))
    lessons = [PlayerLesson(seating, [seed, job], mixing=(0.06, 0.02)) for job in range(JOBS)]
    for number, trained in enumerate(learn(network, lessons, rounds=rounds, steps=24, rate=1e-3), 1):
        if number % (rounds // 5) == 0:
            report(trained, started)
            trained.save(Path("/tmp/old/latest.npz"))
    return trained


def train_judge(player: Network, seed: int, rounds: int) -> Network:
    """It starts from the player's hidden layers."""
    seating = Seating(tables=TABLES, line_ups=(0.35, 0.25, 0.4))
    lessons = [JudgeLesson(seating, [seed, JOBS + job], player) for job in range(JOBS)]
    head = new_network([HIDDEN[-1], 4], np.random.default_rng(seed))
    *_, judge = learn(
        Network(player.weights[:-2] + head.weights), lessons, rounds=rounds, steps=48, rate=1e-3
    )
    return judge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    given = parser.parse_args()
    player = train_player(given.seed, given.rounds)
    player.save(given.folder / "player.npz")
    train_judge(player, given.seed, given.rounds // 8).save(given.folder / "judge.npz")


if __name__ == "__main__":
    main()
