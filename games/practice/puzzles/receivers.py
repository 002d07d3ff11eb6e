"""A user's puzzles and mistakes, when the account is exported, deleted or forgotten."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.dispatch import receiver

from accounts.guests import forgetting_guest
from accounts.models import User
from accounts.personal_data import deleting_account, exported


@exported("puzzle_ratings")
def puzzle_ratings(user: User) -> Iterable[Mapping[str, Any]]:
    return user.solvers.order_by("game").values("game", "mu", "sigma", "tried", "solved")


@exported("puzzle_answers")
def puzzle_answers(user: User) -> Iterable[Mapping[str, Any]]:
    answers = user.puzzle_answers.order_by("pk")
    return answers.values("puzzle", "move", "right", "rating_change", "answered_at").iterator()


@exported("mistakes")
def mistakes(user: User) -> Iterable[Mapping[str, Any]]:
    return user.mistakes.order_by("pk").values("match", "move", "remark", "streak", "due_at").iterator()


@receiver(deleting_account)
def forget_practice(user: User, **_: object) -> None:
    for rows in (user.solvers, user.puzzle_answers, user.mistakes):
        rows.all().delete()


@receiver(forgetting_guest)
def forget_a_guests_practice(guest: User, **_: object) -> None:
    forget_practice(guest)
