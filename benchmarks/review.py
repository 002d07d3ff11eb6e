"""What the review of a match costs, and how its verdicts stand up. Run `python -m benchmarks.review`."""

import time
from collections import Counter
from random import Random
from statistics import fmean

from common.types import Json
from games.bots.escoba import weigh
from games.bots.levels import bot_for
from games.bots.review import PlayedMatch, decisions_of, judge_piece, write_review
from games.bots.simulation import NamedBot, play_match
from games.rules.catalog import GAMES

MATCHES = 4
SECOND_OPINION_PLAYOUTS = 2400


def played(game: str, levels: list[str], seed: int) -> PlayedMatch:
    options = GAMES[game].options({"seats": len(levels)})
    bots = [NamedBot(level, bot_for(game, level)) for level in levels]
    match = play_match(GAMES[game], options, bots, Random(seed))
    return PlayedMatch(game, options, match.shuffle, match.moves)


def timed_review(match: PlayedMatch) -> Json:
    started, done = time.process_time(), 0
    remarks: list[Json] = []
    while done < len(match.moves):
        fresh, done = judge_piece(match, done)
        remarks += fresh
    verdicts = dict(Counter(remark["verdict"] for remark in remarks))
    print(f"{match.game}, {done} moves: {time.process_time() - started:.1f} s of CPU, {verdicts}", flush=True)
    return write_review(match, remarks)


def second_opinion(match: PlayedMatch, mistake: Json) -> float:
    (decision,) = decisions_of(match, mistake["move"] - 1, mistake["move"])
    pair = [mistake["better"], mistake["played"]]
    view, rng = decision.view | {"legal": pair}, Random(-0.5 - mistake["move"])
    first, second = weigh(view, decision.log, rng, playouts=SECOND_OPINION_PLAYOUTS, include=pair[1])
    return (first.value - second.value) * (1 if first.move == pair[0] else -1)


def main() -> None:
    costs = []
    for seed in range(MATCHES):
        match = played("escoba", ["casual", "strong"], seed)
        review = timed_review(match)
        print("  accuracy of casual and strong:", [seat["accuracy"] for seat in review["seats"]])
        mistakes = [remark for remark in review["remarks"] if remark["verdict"] == "mistake"]
        costs += [(mistake["cost"], second_opinion(match, mistake)) for mistake in mistakes]
    said, found = zip(*costs, strict=True)
    print(f"{len(costs)} mistakes, costing {fmean(said):.3f} on average. On new samples they cost")
    print(f"{fmean(found):.3f}, and {sum(cost <= 0 for cost in found)} of them nothing.")
    timed_review(played("mentiroso", ["casual"] * 3, 0))


if __name__ == "__main__":
    main()
