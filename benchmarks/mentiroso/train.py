"""Trains the three networks. Run `python -m benchmarks.mentiroso.train`.

`duel`, for two seats, plays mostly against a league, which after each stage takes in a copy and an exploiter.
Meanwhile `table`, for more seats, plays mostly among the sparring styles. Then `judge` watches them both.
"""

import argparse
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.mentiroso.learning import learn, new_network
from benchmarks.mentiroso.lessons import JudgeLesson, PlayerLesson
from benchmarks.mentiroso.matches import Seating, hands_won
from games.bots.mentiroso.appraisal import VERDICTS
from games.bots.mentiroso.features import features, rank_order
from games.bots.mentiroso.memory import Memory
from games.bots.mentiroso.network import FOLDER, Network
from games.bots.mentiroso.policy import OUTPUTS

HIDDEN = (256, 128, 128)
#: The rounds of each stage.
DUEL_STAGES = [48, *[24] * 12, 80]
#: Single hands against the league, with the usual pack.
DUEL = Seating(tables={2: 2000}, line_ups=(0, 0, 0, 1), packs=(1,), goes_on=0)


def new_player(seed: int) -> Network:
    blank = Memory.blank(1, 2)
    inputs = features(blank, rank_order(blank)).shape[1]
    return new_network([inputs, *HIDDEN, OUTPUTS], np.random.default_rng(seed))


def practise(
    name: str, player: Network, lessons: Sequence[PlayerLesson], *, rounds: int, **pace: Any
) -> Network:
    """As it goes, it prints its fair shares against the league, or else alone among one sparring style."""
    league, sizes = lessons[0].league, [matches.tables.seats for matches in lessons[0].matches]
    trial = DUEL if league else Seating(tables=dict.fromkeys(sizes, 500), line_ups=(0, 1))
    for number, network in enumerate(learn(player, lessons, rounds=rounds, **pace), 1):
        if number % max(rounds // 4, 100) == 0 or number == rounds:
            shares = [seats * hands_won([network, *league], seats, trial, 0).mean() for seats in sizes]
            print(f"{name}, round {number}:", *(f"{share:.2f}" for share in shares), flush=True)
    return network


def train_exploiter(start: Network, victim: Network, *, rounds: int, seed: int, jobs: int = 1) -> Network:
    lessons = [PlayerLesson(DUEL, [seed, job], (0.02, 0), [victim]) for job in range(jobs)]
    return practise("exploiter", start, lessons, rounds=rounds, steps=24, rate=1e-3, passes=2)


def train_duel(seed: int) -> Network:
    """Against itself alone it would go round in circles, from lying to challenging to honesty and back."""
    duel, league = new_player(seed), []
    for stage, rounds in enumerate(DUEL_STAGES):
        if stage:
            league += [duel, train_exploiter(duel, duel, rounds=4, seed=seed + stage)]
        seating = Seating(tables={2: 2000}, line_ups=(0.1, 0.3, 0, 0.6) if league else (0.4, 0.6))
        lesson = PlayerLesson(seating, [seed, 1, stage], (0.05, 0.03), league)
        duel = practise("duel", duel, [lesson], rounds=rounds, steps=24, rate=1e-3 if stage < 6 else 6e-4)
    return duel


def train_table(seed: int) -> Network:
    seating = Seating(tables={3: 1100, 4: 300, 5: 1000}, line_ups=(0.06, 0.64, 0.3))
    lesson = PlayerLesson(seating, [seed, 3], (0.04, 0.01))
    return practise("table", new_player(seed), [lesson], rounds=480, steps=16, rate=1.2e-3, passes=2)


def train_judge(duel: Network, table: Network, seed: int) -> Network:
    """It starts from the hidden layers of `table`, which has met every habit."""
    lessons = [
        JudgeLesson(Seating(tables=tables, line_ups=(0.25, 0.35, 0.4)), [seed, 4, len(tables)], player)
        for tables, player in (({2: 1200}, duel), ({3: 500, 4: 300, 5: 400}, table))
    ]
    head = new_network([HIDDEN[-1], len(VERDICTS)], np.random.default_rng(seed))
    *_, judge = learn(Network(table.weights[:-2] + head.weights), lessons, rounds=100, steps=48, rate=1e-3)
    return judge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=FOLDER, help="for the three files")
    given = parser.parse_args()
    with ThreadPoolExecutor() as both:  # each waits on a process of its own
        duel, table = both.map(lambda train: train(given.seed), [train_duel, train_table])
    duel.save(given.folder / "duel.npz")
    table.save(given.folder / "table.npz")
    as_saved = (Network.load(given.folder / f"{name}.npz") for name in ("duel", "table"))
    train_judge(*as_saved, seed=given.seed).save(given.folder / "judge.npz")


if __name__ == "__main__":
    main()
