"""Finding the header among the first rows, and what each column holds."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from tournaments.entry.imports.sheet import BadList, SheetRow, excerpt

#: How many rows with something in them are searched for the header.
SEARCHED = 20

_TITLES = {
    "name": ("name", "team", "player", "nombre", "equipo", "pareja", "jugador"),
    "first": ("player1", "jugador1"),
    "second": ("player2", "jugador2"),
    "seed": ("seed", "cabezadeserie"),
    "club": ("club", "pena"),
}
_KEYS = {title: key for key, titles in _TITLES.items() for title in titles}


@dataclass(frozen=True, slots=True)
class Header:
    row: SheetRow
    #: What each column holds, or None if it is ignored.
    keys: list[str | None]

    @property
    def known(self) -> int:
        return len(set(self.keys) - {None})

    def columns(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for column, key in enumerate(self.keys):
            if key in found:
                cause = _("“%(one)s” and “%(other)s” are headers for the same thing. Rename or remove one.")
                titles = {"one": self.title(found[key]), "other": self.title(column)}
                raise BadList(cause % titles, self.row.number)
            if key:
                found[key] = column
        return found

    def title(self, column: int) -> str:
        written = excerpt(self.row.cells[column]) if column < len(self.keys) else ""
        return written or _("column %(letter)s") % {"letter": get_column_letter(column + 1)}


def find_header(rows: Iterable[SheetRow]) -> Header | None:
    """The first of the rows that name the most columns."""
    headers = (Header(row, [_KEYS.get(plain(cell)) for cell in row.cells]) for row in rows)
    # "Player 1" by itself is somebody's name.
    possible = (each for each in headers if "name" in each.keys or each.known > 1)
    return max(possible, key=lambda header: header.known, default=None)


def plain(title: str) -> str:
    """Only letters and digits, with no case or accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", title[:100]).casefold())
