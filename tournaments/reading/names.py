"""Entrants' names on lists that people search by eye."""

import re
from collections.abc import Iterable

from accounts.names import fold
from tournaments.models import Entrant
from tournaments.reading.listed import Listed


def in_natural_order(entrants: Iterable[Listed]) -> list[Listed]:
    """Whatever their case and accents, and with "Pair 2" before "Pair 10"."""

    def key(entrant: Listed) -> list[str | int]:
        parts = re.split(r"([0-9]+)", fold(str(entrant)))
        return [int(part) if index % 2 else part for index, part in enumerate(parts)]

    return sorted(entrants, key=key)


def players_of(entrant: Listed | Entrant) -> str:
    """Blank if the entrant's name already says who they are."""
    members = entrant.members if isinstance(entrant, Listed) else " / ".join(map(str, entrant.members.all()))
    said, players = (set(re.findall(r"\w+", fold(text))) for text in (str(entrant), members))
    return "" if players <= said else members
