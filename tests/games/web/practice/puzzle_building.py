"""Puzzles that the engine really finds, and mistakes that the coach really faults."""

from functools import cache
from random import Random

from games.bots.puzzles import puzzles_in_match
from games.bots.review import Decision, coach_of
from games.matches.output.log import played_moves
from games.matches.play.leaving import resign
from games.rules.catalog import GAMES
from games.web.practice.models import Mistake
from games.web.practice.puzzles.stock import store
from games.web.practice.sandbox import Sandbox
from tests.tables import fresh, make_move, start_match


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
    """Both play their first legal move until the coach faults one of the user's."""
    match = start_match([user, rival], seed="17" * 32)
    sandbox = Sandbox.at(match.rules, match.options, match.shuffle, seat=match.seat_of(user.pk).number)
    remark = {"verdict": None}
    while remark["verdict"] != "mistake":
        turn = sandbox.position.turn
        move = sandbox.position.view(turn)["legal"][0]
        if turn == sandbox.seat:
            decision = Decision(sandbox.version + 1, sandbox.view, sandbox.log, move, auto=False)
            remark = coach_of("escoba").judge(decision, Random(decision.number)) or remark
        make_move(match_id=match.pk, user_id=match.seat_to_move.user_id, version=match.version, move=move)
        match, sandbox = fresh(match), sandbox.after(move)
    resign(match_id=match.pk, user_id=rival.pk)
    number = len(played_moves(match))
    remark |= {"move": number, "seat": sandbox.seat}
    return Mistake.objects.create(user=user, match=fresh(match), move=number, remark=remark)
