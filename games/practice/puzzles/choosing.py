"""What someone is asked next: a mistake of their own that is due, or a puzzle near their rating."""

import random

from django.db.models import F, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone

from games.practice.models import Mistake, Puzzle, Solver
from games.practice.puzzles.stock import games_with_puzzles

#: A puzzle this far below its solver is solved about two times in three.
EASIER_BY = 120
#: It is drawn from this many of the nearest, so that two newcomers don't get the same ones.
NEAREST = 5


def solver_of(user_id: int | None, game: str) -> Solver:
    """Someone who has answered nothing gets a newcomer's, which is not stored."""
    return Solver.objects.filter(user=user_id, game=game).first() or Solver(game=game)


def due_mistakes(user_id: int | None) -> QuerySet[Mistake]:
    own = Mistake.objects.filter(user=user_id, match__game__in=games_with_puzzles())
    return own.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def fitting_puzzle(user_id: int | None, game: str) -> Puzzle | None:
    unanswered = Puzzle.objects.filter(game=game)
    if user_id:
        unanswered = unanswered.exclude(answers__user=user_id)
    distance = Abs(F("mu") - (solver_of(user_id, game).mu - EASIER_BY))
    nearest = list(unanswered.only("game").order_by(distance, "pk")[:NEAREST])
    return random.choice(nearest) if nearest else None


def next_for(user_id: int | None, game: str, *, mistakes_first: bool) -> Mistake | Puzzle | None:
    mistake = due_mistakes(user_id).filter(match__game=game).first()
    if mistake and mistakes_first:
        return mistake
    return fitting_puzzle(user_id, game) or mistake
