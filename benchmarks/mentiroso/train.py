"""Makes all that the Mentiroso bots have learnt. Run `python -m benchmarks.mentiroso.train`.

First comes the table of leads. Then `player` plays, mostly among the sparring styles, and `judge` watches it.
"""

import argparse

import numpy as np

from benchmarks.mentiroso.leads import write_leads
from benchmarks.mentiroso.learning import learn, new_network
from benchmarks.mentiroso.lessons import JudgeLesson, PlayerLesson
from benchmarks.mentiroso.matches import A_MIX, ITSELF, ONE_STYLE, Seating
from games.bots.mentiroso.appraisal import VERDICTS
from games.bots.mentiroso.features import INPUTS
from games.bots.mentiroso.network import FOLDER, Network, trained
from games.bots.mentiroso.policy import OUTPUTS

JOBS = 2
HIDDEN = (256, 128, 128)


def new_player(seed: int) -> Network:
    return new_network([INPUTS, *HIDDEN, OUTPUTS], np.random.default_rng(seed))


def train_player(seed: int) -> Network:
    seating = Seating(
        tables={2: 300, 3: 560, 4: 80, 5: 660},
        company={ITSELF: 0.04, ONE_STYLE: 0.72, A_MIX: 0.24},
        pass_mark=1.7,
    )
    lessons = [PlayerLesson(seating, [seed, 1, job], (0.06, 0.008)) for job in range(JOBS)]
    return learn(new_player(seed), lessons, rounds=3800, rate=1.2e-3)


def train_judge(player: Network, seed: int) -> Network:
    """It starts from the player's hidden layers, which have met every habit."""
    seating = Seating(
        tables={2: 250, 3: 300, 4: 200, 5: 250}, company={ITSELF: 0.15, ONE_STYLE: 0.3, A_MIX: 0.55}
    )
    lessons = [JudgeLesson(seating, [seed, 2, job], player) for job in range(JOBS)]
    head = new_network([HIDDEN[-1], len(VERDICTS)], np.random.default_rng(seed))
    return learn(Network(player.weights[:-2] + head.weights), lessons, rounds=450, rate=1e-3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    write_leads(FOLDER / "leads.json", jobs=JOBS)
    train_player(seed).save(FOLDER / "player.npz")
    train_judge(trained("player"), seed).save(FOLDER / "judge.npz")


if __name__ == "__main__":
    main()
