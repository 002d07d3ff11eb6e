"""Puzzles that the engine really finds, and mistakes that the coach really faults."""

from functools import cache

from games.bots.puzzles import puzzles_in_match
from games.bots.review import PlayedMatch, judge_piece
from games.matches.output.log import played_moves
from games.practice.models import Mistake
from games.practice.puzzles.stock import store
from games.practice.sandbox import Sandbox
from games.rules.catalog import GAMES
from tests.mistakes import with_a_missed_escoba


@cache
def found(game):
    """One with a wrong move besides the tempting one, and in Escoba an exact one."""
    for seed in range(100):
        for puzzle in puzzles_in_match(game, seed, only_exact=game == "escoba"):
            match, solution = puzzle.match, puzzle.solution
            view = position_of(match, puzzle.seat).view
            if "legal" not in view or len(view["legal"]) > len(solution.best) + 1:
                return puzzle
    raise AssertionError("The engine found no puzzle.")


def position_of(match, seat):
    moves = [each.move for each in match.moves]
    return Sandbox.at(GAMES[match.game], match.options, match.shuffle, moves, seat=seat)


def make_puzzle(game="escoba", **fields):
    puzzle = store(found(game))
    for name, value in fields.items():
        setattr(puzzle, name, value)
    puzzle.save()
    return puzzle


def make_mistake(user, rival):
    match, *_ = with_a_missed_escoba(user, rival)
    [remark], _ = judge_piece(PlayedMatch(match.game, match.options, match.shuffle, played_moves(match)), 0)
    return Mistake.objects.create(user=user, match=match, move=1, remark=remark)
