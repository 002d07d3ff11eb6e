"""The ways in which each game can seat a table."""

from dataclasses import dataclass
from functools import cache

from django.utils.translation import gettext as _

from common.types import Json
from games.rules.catalog import GAMES
from games.rules.tables import tables_of


@dataclass(frozen=True, slots=True, order=True)
class Layout:
    table_size: int
    entrant_size: int

    def __str__(self) -> str:
        return f"{self.table_size}x{self.entrant_size}"

    @property
    def label(self) -> str:
        if self.entrant_size > 1:
            return _("Fixed pairs")
        return (
            _("One against one")
            if self.table_size == 2
            else _("Tables of %(size)s") % {"size": self.table_size}
        )


def layout_of(game: str, options: Json) -> Layout:
    sides = GAMES[game].sides(options)
    return Layout(len(sides), len(sides[0]))


@cache
def layouts_of(game: str) -> dict[Layout, Json]:
    """Each layout, with the options that bring it about. The game's other options are left out."""
    found: dict[Layout, Json] = {}
    for options in tables_of(GAMES[game]):
        found.setdefault(layout_of(game, options), options)
    usual = next(iter(found.values()))
    deciding = [name for name in usual if any(options[name] != usual[name] for options in found.values())]
    return {layout: {name: options[name] for name in deciding} for layout, options in found.items()}
