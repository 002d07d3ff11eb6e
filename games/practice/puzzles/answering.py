"""What an answer changes: two ratings for a puzzle, and for a mistake when it comes back."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from common.types import Json
from games.practice.models import Answer, Mistake, Puzzle, Solver
from games.ratings.maths import Player, Side, skills_after


@transaction.atomic
def answer_puzzle(user: User, puzzle_id: int, move: Json, *, right: bool) -> Answer | None:
    """Rate it as a match between the solver and the puzzle. None if they had answered it before."""
    # The user's lock keeps two tabs from counting twice, and a deletion from being outlived.
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_deleted=False).first():
        return None
    if Answer.objects.filter(user=user, puzzle=puzzle_id).exists():
        return None
    puzzle = Puzzle.objects.select_for_update().only("game", "mu", "sigma").get(pk=puzzle_id)
    solver, _ = Solver.objects.get_or_create(user=user, game=puzzle.game)
    before = solver.skill
    sides = [
        Side(players=(Player(seat=0, user_id=user.pk),), place=1 if right else 2),
        Side(players=(Player(seat=1, user_id=None),), place=2 if right else 1),
    ]
    after = skills_after(sides, {0: before, 1: puzzle.skill})
    solver.mu, solver.sigma = after[0].mu, after[0].sigma
    solver.tried += 1
    solver.solved += right
    solver.save()
    # Anybody can be any number of guests, and a program says nothing of what people find hard.
    if not (user.is_guest or user.is_bot):
        Puzzle.objects.filter(pk=puzzle_id).update(mu=after[1].mu, sigma=after[1].sigma)
    change = after[0].shown - before.shown
    return Answer.objects.create(user=user, puzzle=puzzle, move=move, right=right, rating_change=change)


def answer_mistake(mistake: Mistake, *, right: bool) -> bool:
    """Whether it counted. Only the first answer since it fell due does, and it moves no rating."""
    now = timezone.now()
    streak, due_at = mistake.schedule_after(right, now)
    as_read = Mistake.objects.filter(pk=mistake.pk, streak=mistake.streak, due_at__lte=now)
    counted = bool(as_read.update(streak=streak, due_at=due_at))
    mistake.refresh_from_db(fields=["streak", "due_at"])
    return counted
