"""The rows of an .xlsx file, read within fixed bounds however it was made."""

import re
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.utils.escape import unescape

from tournaments.entry.imports.headers import SEARCHED, find_header
from tournaments.entry.imports.sheet import (
    MAX_COLUMNS,
    MAX_ROWS,
    MEGABYTE,
    BadList,
    SheetRow,
    excerpt,
    tidy,
    too_many_cells,
)

MAX_UNPACKED = 4 * MEGABYTE
MAX_PARTS = 200
# What takes openpyxl time, and how many of each it is given: any element, styles, and sheets.
_MAX_ELEMENTS = {
    re.compile(rb"<[^/]"): 100_000,
    re.compile(rb"<(?:\w+:)?(?:xf|dxf|font|fill|border|cellStyle|definedName)\b"): 5000,
    re.compile(rb"<(?:\w+:)?sheet\s"): 20,
}
# Empty rows and cells count too. There is room for a format that reaches a sheet's last row.
_MAX_VISITED = 1_500_000


def rows_of(data: bytes) -> list[SheetRow]:
    """The rows that have something in them, of the one visible sheet that holds a list."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of features that it drops
            sheets = {title: rows for title, rows in _sheets(_unpacked(data)) if rows}
    except BadList:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl raise all kinds for a damaged file
        raise BadList(_("The file is damaged. Open it, and save it again as CSV or .xlsx.")) from error
    lists = {title: rows for title, rows in sheets.items() if find_header(rows[:SEARCHED])} or sheets
    if len(lists) > 1:
        cause = _("Several sheets could be the list: %(sheets)s. Keep only one, or paste its rows.")
        raise BadList(cause % {"sheets": ", ".join(map(excerpt, lists))})
    return next(iter(lists.values()), [])


def _unpacked(data: bytes) -> BytesIO:
    """A copy with nothing compressed, so that no part can swell beyond the size that it declares."""
    copy = BytesIO()
    with ZipFile(BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        parts = packed.infolist()
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise _swollen()
        if not any(part.filename.startswith("xl/") and part.filename.endswith(".xml") for part in parts):
            raise BadList(_("This kind of file can't be read. Save it as CSV or .xlsx, or paste the names."))
        for part in parts:
            if part.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                with packed.open(part) as content:
                    unpacked.writestr(part.filename, content.read(part.file_size))
    markup = copy.getvalue().replace(b"\0", b"")  # XML may be in UTF-16
    if any(len(element.findall(markup)) > most for element, most in _MAX_ELEMENTS.items()):
        raise _swollen()
    return copy


def _swollen() -> BadList:
    cause = _(
        "The workbook is too large once unpacked: the limit is %(size)s MB, and less if it has very many "
        "cells, styles or sheets. Copy the list to a new one, or save it as CSV."
    )
    return BadList(cause % {"size": MAX_UNPACKED // MEGABYTE})


def _sheets(file: BytesIO) -> Iterator[tuple[str, list[SheetRow]]]:
    visited = 0
    for sheet in load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # the size that a sheet declares is often wrong
        rows = []
        for number, values in enumerate(sheet.values, start=1):
            visited += 1 + len(values)
            if visited > _MAX_VISITED:
                raise too_many_cells()
            if values and values.count(None) < len(values):
                if number > MAX_ROWS or any(values[MAX_COLUMNS:]):
                    raise too_many_cells()
                rows.append(_row(number, values[:MAX_COLUMNS]))
        yield sheet.title, [row for row in rows if any(map(tidy, row.cells))]


def _row(number: int, values: tuple[object, ...]) -> SheetRow:
    spoiled = (
        column
        for column, value in enumerate(values)
        if isinstance(value, date | time | timedelta) or value in ERROR_CODES
    )
    return SheetRow(number, [_text(value) for value in values], frozenset(spoiled))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Many cells can share one huge string. Cut here, it is still too long for a name.
    return "" if value is None else unescape(str(value)[:300])
