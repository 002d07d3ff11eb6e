"""The ways in which each game can seat a table, found by trying its options."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import product

from django.utils.translation import gettext as _

from common.types import Json
from games.rules.catalog import GAMES
from games.rules.errors import BadOptions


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
    rules = GAMES[game]
    names = [option.name for option in rules.choices]
    found: dict[Layout, Json] = {}
    for values in product(*(option.choices for option in rules.choices)):
        with suppress(BadOptions):
            options = rules.options(dict(zip(names, values, strict=True)))
            found.setdefault(layout_of(game, options), options)
    deciding = [name for name in names if len({options[name] for options in found.values()}) > 1]
    return {layout: {name: options[name] for name in deciding} for layout, options in found.items()}
