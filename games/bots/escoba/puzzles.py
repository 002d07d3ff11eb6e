"""Escoba's puzzles: the move that gives the greatest lead in the points of the hand.

In the last deal of a hand for two it is found by searching every line. Before that, every legal move is
played out on the same guesses at the hidden cards.
"""

from functools import partial
from random import Random

from common.types import Json
from games.bots.best_moves import Ranking, Standard, Trials, clearly_best, rank
from games.bots.escoba.aims import hand_margin
from games.bots.escoba.counting import strong
from games.bots.escoba.endgame import solve as solve_ending
from games.bots.escoba.engine import as_cards, as_play
from games.bots.escoba.explanations import THEMES, explain, theme_of
from games.bots.escoba.guessing import guesses
from games.bots.escoba.knowledge import Knowledge
from games.bots.escoba.lines import lines
from games.bots.escoba.reasons import reason, unseen_cards
from games.bots.escoba.search import play_out
from games.bots.escoba.simple import automatic
from games.bots.escoba.thrown_away import points_thrown_away
from games.bots.puzzles import Clue, Finder, Solution
from games.rules.wording import gettext_noop

#: In points of lead.
STANDARD = Standard(trials=300, equal=0.05, clear=0.25)
#: With fewer legal moves a guess would do, and with more the table is too crowded to read.
_CHOICES = range(3, 13)
#: The playouts that the moves share where a mistake is corrected, and the trials that each gets at least.
_MAX_PLAYOUTS, _MIN_TRIALS = 3000, 8
#: Reasons that are true, but too slight or too vague to account for a clear lead.
_WEAK_REASONS = ("fewer_cards", "plays_out", "last_deal")


def is_exact(view: Json) -> bool:
    return not view["stock"] and len(view["hand_sizes"]) == 2


def trials(view: Json, log: list[Json], rng: Random) -> Trials:
    """For the view's `legal` moves."""
    known, plays = Knowledge.of(view, log), list(map(as_play, view["legal"]))
    for guess in guesses(known, rng):
        yield [hand_margin(known, play_out(guess, play), known.side) for play in plays]


def solve(view: Json, log: list[Json], rng: Random) -> Solution | None:
    if len(view["legal"]) not in _CHOICES:
        return None
    exact = is_exact(view)
    ranking = _counted(view, log) if exact else clearly_best(trials(view, log, rng), STANDARD)
    if not ranking or len(ranking.best) > len(ranking.rest):
        return None
    greedy = view["legal"].index(automatic(view, log, rng))
    wrong = greedy if greedy in ranking.rest else ranking.rest[0]
    solution = _solution(view, log, ranking, wrong, greedy, rng, exact=exact)
    return None if solution.explanation["code"] in _WEAK_REASONS else solution


def correct(view: Json, log: list[Json], played: Json, rng: Random) -> Solution | None:
    legal = view["legal"]
    counted = _counted(view, log)
    each = max(_MIN_TRIALS, min(STANDARD.trials, _MAX_PLAYOUTS // len(legal)))
    ranking = counted or rank(trials(view, log, rng), each, STANDARD.equal)
    if (wrong := legal.index(played)) in ranking.best:
        return None
    if not counted:
        leeway = min(2 * STANDARD.equal, ranking.behind[wrong] / 2)  # so that noise fails no good move
        ranking = Ranking.of([-gap for gap in ranking.behind], leeway)
    greedy = legal.index(automatic(view, log, rng))
    return _solution(view, log, ranking, wrong, greedy, rng, exact=bool(counted) and is_exact(view))


def clues(view: Json, log: list[Json]) -> list[Clue]:
    known = Knowledge.of(view, log)
    found = [Clue(gettext_noop("Your captures"), as_cards(known.piles[known.side]))]
    found += [
        Clue(gettext_noop("Captured by %(name)s"), as_cards(pile), seat=side)
        for side, pile in enumerate(known.piles)
        if side != known.side
    ]
    if is_exact(view):
        label = gettext_noop("By counting, %(name)s holds")
        found.insert(0, Clue(label, as_cards(known.unseen), seat=1 - known.seat))
    return found


def _counted(view: Json, log: list[Json]) -> Ranking | None:
    known, plays = Knowledge.of(view, log), list(map(as_play, view["legal"]))
    leads = solve_ending(known, plays, partial(hand_margin, known))
    return Ranking.of([leads[play] for play in plays], STANDARD.equal) if leads else None


def _solution(
    view: Json, log: list[Json], ranking: Ranking, wrong: int, greedy: int, rng: Random, *, exact: bool
) -> Solution:
    best, tempting = [view["legal"][at] for at in ranking.best], view["legal"][wrong]
    if thrown := points_thrown_away(view, log, unseen_cards(view, log), tempting, best[0]):
        why: Json = {"code": "ending", "points": thrown}
    else:
        why = reason(view, log, played=tempting, better=best[0])
    cost = round(ranking.behind[wrong], 2)
    # Harder for each bot that it fools, for more wrong moves to each right one, and for more to foresee.
    difficulty = 900 + 300 * (greedy in ranking.rest) + 300 * (strong(view, log, rng) not in best)
    difficulty += 50 * min(len(ranking.rest) // len(best), 6)
    difficulty += 60 * sum(view["hand_sizes"]) if exact else 150 * (cost < 2 * STANDARD.clear)
    return Solution(
        best=best,
        exact=exact,
        tempting=tempting,
        greedy_is_right=greedy in ranking.best,
        theme=theme_of(why),
        explanation=why | {"cost": cost},
        difficulty=difficulty,
    )


FINDER = Finder(
    tables=[("strong", "strong"), ("strong", "casual"), ("casual", "strong")],
    solve=solve,
    correct=correct,
    lines=lines,
    clues=clues,
    explain=explain,
    task=gettext_noop("Find the move that gives you the best lead in this hand's points."),
    themes=THEMES,
    obvious_kept=0.12,
    is_exact=is_exact,
    exact_every=3,
)
