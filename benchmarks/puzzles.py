"""How fast puzzles are found, and how their answers stand up. Run `python -m benchmarks.puzzles`."""

import json
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from benchmarks.minimax import best_moves
from common.types import Json
from games.bots.best_moves import rank
from games.bots.escoba import puzzles as escoba
from games.bots.mentiroso import expert, strong
from games.bots.puzzles import Puzzle, Situation, find_puzzles

TIMED = 40
HARDER = 10
PLAYOUTS = 6


def time_the_command(game: str) -> None:
    command = [sys.executable, "-c", "from config.cli import main; main()", "puzzles", game]
    started = time.perf_counter()
    run = subprocess.run([*command, "--count", str(TIMED), "--seed", "1"], check=True, capture_output=True)
    exact = sum(json.loads(line)["exact"] for line in run.stdout.splitlines())
    print(f"{game}: {TIMED} puzzles in {time.perf_counter() - started:.0f} s, {exact} exact", flush=True)


def check_exact(count: int) -> None:
    puzzles = list(find_puzzles("escoba", count, "exact", only_exact=True))
    agreed = sum(_same(best_moves(puzzle.written()), puzzle.solution.best) for puzzle in puzzles)
    print(
        f"escoba: {agreed} of {count} exact puzzles agree with plain minimax. {_sum_up(puzzles)}", flush=True
    )


def check_others(count: int) -> None:
    run = find_puzzles("escoba", 2 * count, "others")
    puzzles = list(islice((puzzle for puzzle in run if not puzzle.solution.exact), count))
    again = [(puzzle.solution.best, second_opinion(puzzle)) for puzzle in puzzles]
    kept = sum(second[0] in first for first, second in again)
    whole = sum(_same(first, second) for first, second in again)
    print(
        f"escoba: of {count} others, under {HARDER} times the playouts and new seeds, the top move is still"
    )
    print(f"right in {kept}, and the right moves are all the same in {whole}. {_sum_up(puzzles)}", flush=True)


def second_opinion(puzzle: Puzzle) -> list[Json]:
    """The right moves, best first."""
    view, log = Situation.of(puzzle.match).known()
    trials = escoba.trials(view, log, Random(f"again|{puzzle.record['seed']}"))
    ranking = rank(trials, HARDER * escoba.STANDARD.trials, escoba.STANDARD.equal)
    return [view["legal"][at] for at in ranking.best]


def check_mentiroso(count: int) -> None:
    """The judge gives the same prices every time, so its answers are put to the test of play."""
    puzzles = list(find_puzzles("mentiroso", count, "others"))
    gains = [
        100 * (_share_won(puzzle, puzzle.solution.best[0]) - _share_won(puzzle, puzzle.solution.tempting))
        for puzzle in puzzles
    ]
    margin = 1.96 * stdev(gains) / sqrt(count)
    print(f"mentiroso: in {count} puzzles, each played out {PLAYOUTS} times, the answer wins the hand")
    print(f"{fmean(gains):.0f} ± {margin:.0f} points more often. {_sum_up(puzzles)}")


def _share_won(puzzle: Puzzle, move: Json) -> float:
    """By `expert` among `strong` bots, on the real cards. Puzzles are picked where those bear them out."""
    start, won = Situation.of(puzzle.match), 0
    for rng in map(Random, range(PLAYOUTS)):
        situation = start.after(move)
        while (seat := situation.position.turn) is not None:
            situation = situation.after((expert if seat == puzzle.seat else strong)(*situation.known(), rng))
        won += situation.position.scores[puzzle.seat]
    return won / PLAYOUTS


def _same(some: list[Json], others: list[Json]) -> bool:
    return len(some) == len(others) and all(move in others for move in some)


def _sum_up(puzzles: list[Puzzle]) -> str:
    fooled = sum(not puzzle.solution.greedy_is_right for puzzle in puzzles)
    themes = Counter(puzzle.solution.theme for puzzle in puzzles)
    return f"The greedy move is wrong in {fooled}. Themes: {dict(themes.most_common())}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help="time, exact, escoba or mentiroso; default: all"
    )
    parser.add_argument("--exact", type=int, default=500, metavar="N")
    parser.add_argument("--others", type=int, default=60, metavar="N")
    given = parser.parse_args()
    for part in given.parts or ["time", "exact", "escoba", "mentiroso"]:
        if part == "time":
            time_the_command("escoba")
            time_the_command("mentiroso")
        elif part == "exact":
            check_exact(given.exact)
        elif part == "escoba":
            check_others(given.others)
        else:
            check_mentiroso(given.others)


if __name__ == "__main__":
    main()
