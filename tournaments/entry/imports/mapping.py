"""How a grid is to be read: what the site guesses, and the organiser may change."""

from collections import abc
from dataclasses import dataclass, field

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy, pgettext_lazy

from tournaments.entry.imports.sheet import in_row


class Role(TextChoices):
    """What a column holds. Surnames may take several columns."""

    NAME = "name", gettext_lazy("Player's name")
    SURNAME = "surname", gettext_lazy("Surname")
    PARTNER = "partner", pgettext_lazy("column", "Partner")
    PARTNER_SURNAME = "partner_surname", gettext_lazy("Partner's surname")
    TEAM = "team", pgettext_lazy("column", "Pair's name")
    CLUB = "club", gettext_lazy("Club")
    SEED = "seed", gettext_lazy("Seed")
    IGNORE = "ignore", pgettext_lazy("column", "Ignore")


@dataclass(frozen=True, slots=True)
class Mapping:
    #: One for each column.
    roles: tuple[Role, ...]
    #: The numbers of the rows that are not entrants.
    dropped: frozenset[int] = frozenset()
    #: Cells that were typed again, by their row's number and their column.
    edits: abc.Mapping[tuple[int, int], str] = field(default_factory=dict)
    #: Each pair takes two rows, one for each player.
    two_rows: bool = False


@dataclass(frozen=True, slots=True)
class Remark:
    text: str
    row: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return in_row(self.row, self.text)


class Doubt(Remark):
    """The list can be imported once the organiser has said that this is right."""


class Problem(Remark):
    """The list can't be imported until this is put right."""
