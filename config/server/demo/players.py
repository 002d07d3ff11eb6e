"""The sample players. With no password and no email address, nobody can log in as one."""

from contextlib import suppress
from itertools import chain, count

from django.db import transaction
from django.db.models import ProtectedError, QuerySet
from django.utils import timezone

from accounts.models import User
from config.server.demo.schedule import Size

NAMES = (
    "Lucía",
    "Paco",
    "Carmen",
    "Iñaki",
    "Rocío",
    "Manolo",
    "Nuria",
    "Xoán",
    "Pilar",
    "Andrés",
    "Maite",
    "Quique",
)


def sample_players() -> QuerySet[User]:
    return User.objects.filter(is_sample=True).order_by("pk")


@transaction.atomic
def add(size: Size) -> int:
    joined = timezone.now() - size.age
    missing = NAMES[sample_players().count() : size.players]
    for name in missing:
        User.objects.create_user(_free_name(name), is_sample=True, date_joined=joined)
    return len(missing)


def _free_name(name: str) -> str:
    """The suffix marks a sample player even where there is only a name, as in a record."""
    names = (f"{name}.demo{number}" for number in chain([""], count(2)))
    return next(each for each in names if not User.known_as(each).exists())


def remove() -> int:
    """Someone whom a real player's history names is kept, so that it stays whole."""
    removed = 0
    for player in sample_players():
        with suppress(ProtectedError):
            player.delete()
            removed += 1
    return removed
