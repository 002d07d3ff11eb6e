"""What text and workbooks are both read into: rows of tidy cells, their limits, and how a list is refused."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from common.refusals import Refusal
from games.web.history.sheets import as_typed

MEGABYTE = 1024 * 1024
MAX_BYTES = MEGABYTE
MAX_ROWS = 5000
MAX_COLUMNS = 200
#: A cell is cut here, where it is still too long for a name.
MAX_CELL = 300

# Padding, soft hyphens, zero-width spaces and direction marks, which come with copied text.
_INVISIBLE = re.compile("[\0\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_TEXT_FORMULA = re.compile(r'^="([^"]*)"$')


@dataclass(frozen=True, slots=True)
class SheetRow:
    #: From 1, as a spreadsheet shows it.
    number: int
    cells: list[str]
    #: The columns in which a workbook has a date or a formula's error, so that what was typed is gone.
    spoiled: frozenset[int] = frozenset()

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


#: The rows that have something in them, tidy and equally wide.
Grid = list[SheetRow]


class BadList(Refusal):
    def __init__(self, cause: str, row: int | None = None) -> None:
        super().__init__("bad_list", in_row(row, cause))


def in_row(row: int | None, cause: str) -> str:
    return _("Row %(row)s: %(cause)s") % {"row": row, "cause": cause} if row else cause


def grid_of(rows: Iterable[SheetRow]) -> Grid:
    tidied = (replace(row, cells=[cell and tidy(cell)[:MAX_CELL] for cell in row.cells]) for row in rows)
    kept = [row for row in tidied if any(row.cells)]
    width = max((column + 1 for row in kept for column, cell in enumerate(row.cells) if cell), default=0)
    return [replace(row, cells=(row.cells + [""] * width)[:width]) for row in kept]


def too_many_cells() -> BadList:
    cause = _("The list is too large: at most %(rows)s rows and %(columns)s columns are read.")
    return BadList(cause % {"rows": MAX_ROWS, "columns": MAX_COLUMNS})


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", cell).split()))


def value_of(cell: str) -> str:
    """Also without the marks that keep a spreadsheet from taking text for a formula or a number."""
    return _TEXT_FORMULA.sub(r"\1", as_typed(tidy(cell)))


def excerpt(cell: str) -> str:
    """Short enough for a message."""
    text = "".join(filter(str.isprintable, tidy(cell)))
    return text if len(text) <= 60 else f"{text[:59]}…"
