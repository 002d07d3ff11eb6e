"""What text and workbooks are both read into, the limits on it, and how a list is refused."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from common.refusals import Refusal

MEGABYTE = 1024 * 1024
MAX_BYTES = MEGABYTE
MAX_ROWS = 5000
MAX_COLUMNS = 200


@dataclass(frozen=True, slots=True)
class SheetRow:
    #: From 1, as a spreadsheet shows it.
    number: int
    cells: list[str]
    #: The columns in which a workbook has a date or a formula's error, so that what was typed is gone.
    spoiled: frozenset[int] = frozenset()


class BadList(Refusal):
    def __init__(self, cause: str, row: int | None = None) -> None:
        placed = _("Row %(row)s: %(cause)s") % {"row": row, "cause": cause} if row else cause
        super().__init__("bad_list", placed)


def too_many_cells() -> BadList:
    cause = _("The list is too large: at most %(rows)s rows and %(columns)s columns are read.")
    return BadList(cause % {"rows": MAX_ROWS, "columns": MAX_COLUMNS})
