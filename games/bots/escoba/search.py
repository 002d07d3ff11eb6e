"""The `expert` bot, which plays each promising move out over many guesses at the hidden cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean

from common.types import Json
from games.bots.escoba.aims import Aim, hand_margin, match_chance
from games.bots.escoba.counting import appraise, strong
from games.bots.escoba.endgame import solve
from games.bots.escoba.engine import VALUE_OF, Layout, Play, as_play, each
from games.bots.escoba.guessing import Guess, guesses
from games.bots.escoba.knowledge import Knowledge
from games.rules.escoba.captures import PACK

EXPERT_PLAYOUTS = 900
#: With fewer, luck would choose the move, and counting the cards does better.
_FEWEST_PLAYOUTS = 90

_MAX_CANDIDATES = 6
#: Plays of the same values whose merits are this close, in points, differ only in suits that don't matter.
_ALIKE = 0.01
#: The guesses that every candidate is played on between one cull and the next.
_ROUND = 24
#: A candidate is dropped when it trails by this many standard errors.
_HOPELESS = 2.0
#: A playout goes this many plays into the next deal. Beyond that, luck drowns what the move changed.
_PLAYS_PAST_THE_DEAL = 2


@dataclass(frozen=True, slots=True)
class Weighed:
    move: Json
    #: The points expected of this hand: the mover's side's, less the mean of the others'.
    value: float
    #: The standard error of the difference from the best move; 0 when solved exactly.
    error: float


def expert(view: Json, log: list[Json], rng: Random, *, effort: float = 1) -> Json:
    playouts = round(effort * EXPERT_PLAYOUTS)
    if playouts < _FEWEST_PLAYOUTS:
        return strong(view, log, rng)
    moves: list[Json] = view["legal"]
    if len(moves) == 1:
        return moves[0]
    known = Knowledge.of(view, log)
    aim = partial(match_chance, known, view["scores"])
    return _weigh(known, moves, aim, rng, playouts, None)[0].move


def weigh(
    view: Json, log: list[Json], rng: Random, *, playouts: int, include: Json | None = None
) -> list[Weighed]:
    """The promising moves, best first, by the points of this hand alone.

    They share about `playouts` playouts, and a move that is clearly behind gets no more of them. The legal
    move `include` is weighed in full whatever it promises.
    """
    known = Knowledge.of(view, log)
    kept = as_play(include) if include else None
    return _weigh(known, view["legal"], partial(hand_margin, known), rng, playouts, kept)


def _weigh(
    known: Knowledge, legal: Sequence[Json], aim: Aim, rng: Random, playouts: int, kept: Play | None
) -> list[Weighed]:
    moves = {as_play(move): move for move in legal}
    if solved := solve(known, list(moves), aim):
        # Of the plays that are equal against the best defence, prefer the one that beats the likely defence.
        guess = next(guesses(known, rng))
        ranked = sorted(solved, key=lambda play: (-solved[play], -aim(play_out(guess, play), known.side)))
        return [Weighed(moves[play], solved[play], 0.0) for play in ranked]
    candidates = _candidates(known, list(moves))
    if kept and kept not in candidates:
        candidates.append(kept)
    best, results = _race(known, candidates, aim, rng, playouts, kept)
    top = fmean(results[best])
    others = []
    for play in candidates:
        if play != best:
            behind, error = _shortfall(results[play], results[best])
            others.append(Weighed(moves[play], top - max(behind, 0.0), error))
    return [Weighed(moves[best], top, 0.0), *sorted(others, key=lambda other: -other.value)]


def _candidates(known: Knowledge, plays: Sequence[Play]) -> list[Play]:
    """The plays that a card counter likes best, with one of each kind."""
    merits = appraise(known, plays)
    kinds: dict[tuple[int, ...], Play] = {}
    for card, taken in sorted(merits, key=lambda play: -merits[play]):
        values = [VALUE_OF[one] for one in (card, *each(taken))]
        kinds.setdefault((round(merits[card, taken] / _ALIKE), *values), (card, taken))
    return list(kinds.values())[:_MAX_CANDIDATES]


def _race(
    known: Knowledge, plays: Sequence[Play], aim: Aim, rng: Random, playouts: int, kept: Play | None
) -> tuple[Play, dict[Play, list[float]]]:
    """The best play, and every play's results. All meet the same guesses, so most of the luck cancels."""
    results: dict[Play, list[float]] = {play: [] for play in plays}
    running, source = list(plays), guesses(known, rng)
    while True:
        for guess in islice(source, _ROUND):
            for play in running:
                results[play].append(aim(play_out(guess, play), known.side))
        playouts -= _ROUND * len(running)
        best = max(running, key=lambda play: sum(results[play]))
        running = [
            play for play in running if play in (best, kept) or _has_hope(results[play], results[best])
        ]
        if playouts <= 0 or len(running) == 1:
            return best, results


def play_out(guess: Guess, first: Play) -> Layout:
    layout = guess.layout.copy()
    # Once the next deal is the last, the end is near enough to play to.
    plays = sum(map(len, layout.hands)) + (_PLAYS_PAST_THE_DEAL if len(layout.deals) > 1 else len(PACK))
    layout.play(*first)
    for _ in range(plays - 1):
        if not (hand := layout.hands[layout.turn]):
            break
        layout.play(*guess.policies[layout.turn].choose(hand, layout.table))
    return layout


def _has_hope(results: Sequence[float], best: Sequence[float]) -> bool:
    behind, error = _shortfall(results, best)
    return behind < _HOPELESS * error


def _shortfall(results: Sequence[float], best: Sequence[float]) -> tuple[float, float]:
    """How far a play is behind the best on the guesses that both met, and the standard error of that."""
    gaps = [theirs - ours for ours, theirs in zip(results, best, strict=False)]
    mean = fmean(gaps)
    return mean, sqrt(sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))
