"""The coach's mean cost a decision, for each level. Run `python -m benchmarks.mentiroso.coach`.

Each level plays one seat, in turn, among `casual` bots and on the same deals. A hand's decisions are not
independent, so the 95% intervals come from drawing whole hands again.
"""

import argparse
from random import Random

import numpy as np

from common.types import Json
from games.bots.levels import bot_for, levels_of
from games.bots.mentiroso.coach import COACH
from games.bots.review import PlayedMatch, decisions_of
from games.bots.simulation import NamedBot, play_match
from games.rules.mentiroso.game import GAME

RIVALS = "casual"
RESAMPLES = 2000


def remarks_on(level: str, seats: int, hand: int, seed: str) -> list[Json]:
    seat = hand % seats
    names = [level if each == seat else RIVALS for each in range(seats)]
    bots = [NamedBot(name, bot_for(GAME.name, name)) for name in names]
    played = play_match(GAME, GAME.options({"seats": seats}), bots, Random(f"{seed}|{hand}"))
    match = PlayedMatch(GAME.name, played.options, played.shuffle, played.moves)
    own = (each for each in decisions_of(match, 0, len(match.moves)) if each.view["seat"] == seat)
    return [remark for decision in own if (remark := COACH.judge(decision, Random(decision.number)))]


def summary(hands: list[list[Json]]) -> str:
    """In points of the chance of winning the hand, and then the share of decisions with no mistake."""
    points = np.array([100 * sum(remark["cost"] for remark in hand) for hand in hands])
    decisions = np.array([len(hand) for hand in hands])
    drawn = np.random.default_rng(0).integers(len(hands), size=(RESAMPLES, len(hands)))
    low, high = np.percentile(points[drawn].sum(axis=1) / decisions[drawn].sum(axis=1), [2.5, 97.5])
    accuracy = COACH.sum_up([{"move": 0, **remark} for hand in hands for remark in hand])["accuracy"]
    return f"{points.sum() / decisions.sum():.2f} [{low:.2f}, {high:.2f}], {accuracy:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 5])
    parser.add_argument("--hands", type=int, default=30, help="for each level and number of seats")
    parser.add_argument("--seed", default="benchmark")
    given = parser.parse_args()
    print(f"| Points a decision, and accuracy | {' | '.join(f'{seats} seats' for seats in given.seats)} |")
    for level in levels_of(GAME.name):
        cells = [
            summary([remarks_on(level, seats, hand, given.seed) for hand in range(given.hands)])
            for seats in given.seats
        ]
        print(f"| `{level}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
