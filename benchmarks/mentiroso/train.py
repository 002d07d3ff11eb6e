"""Makes all that the Mentiroso bots have learnt. Run `python -m benchmarks.mentiroso.train`.

First comes the table of leads. Then `player` plays, mostly among the sparring styles, and `judge` watches it.
"""

import argparse

import numpy as np

from benchmarks.mentiroso.leads import write_leads
from benchmarks.mentiroso.learning import learn, new_network
from benchmarks.mentiroso.lessons import JudgeLesson, PlayerLesson
from benchmarks.mentiroso.matches import Seating, hands_won
from games.bots.mentiroso.appraisal import VERDICTS
from games.bots.mentiroso.features import features, rank_order
from games.bots.mentiroso.memory import Memory
from games.bots.mentiroso.network import FOLDER, Network, trained
from games.bots.mentiroso.policy import OUTPUTS

JOBS = 2
HIDDEN = (256, 128, 128)


def new_player(seed: int) -> Network:
    blank = Memory.blank(1, 2)
    inputs = features(blank, rank_order(blank)).shape[1]
    return new_network([inputs, *HIDDEN, OUTPUTS], np.random.default_rng(seed))


def train_player(seed: int) -> Network:
    """As it goes, it prints its fair shares alone among one sparring style, at each size of table."""
    seating = Seating(tables={2: 550, 3: 750, 4: 150, 5: 1250}, line_ups=(0.04, 0.72, 0.24))
    trial = Seating(tables=dict.fromkeys(seating.tables, 500), line_ups=(0, 1), packs=(1,))
    lessons = [PlayerLesson(seating, [seed, 1, job], (0.06, 0.008)) for job in range(JOBS)]
    learning = learn(new_player(seed), lessons, rounds=700, steps=16, rate=1.5e-3, passes=3)
    for number, player in enumerate(learning, 1):
        if number % 175 == 0:
            shares = [seats * hands_won([player], seats, trial, 0).mean() for seats in trial.tables]
            print(f"Round {number}:", *(f"{share:.2f}" for share in shares), flush=True)
    return player


def train_judge(player: Network, seed: int) -> Network:
    """It starts from the player's hidden layers, which have met every habit."""
    seating = Seating(tables={2: 350, 3: 350, 4: 250, 5: 300}, line_ups=(0.15, 0.3, 0.55))
    lessons = [JudgeLesson(seating, [seed, 2, job], player) for job in range(JOBS)]
    head = new_network([HIDDEN[-1], len(VERDICTS)], np.random.default_rng(seed))
    *_, judge = learn(Network(player.weights[:-2] + head.weights), lessons, rounds=120, steps=32, rate=1e-3)
    return judge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    write_leads(FOLDER / "leads.json", jobs=JOBS)
    train_player(seed).save(FOLDER / "player.npz")
    train_judge(trained("player"), seed).save(FOLDER / "judge.npz")


if __name__ == "__main__":
    main()
