"""The grid of an .xlsx, .xls or .ods file, read within fixed bounds however it was made."""

import re
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from io import BytesIO
from threading import Semaphore
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.translation import gettext as _
from python_calamine import PasswordError

from common.worker_process import WorkerProcess
from tournaments.entry.imports import workbook_process
from tournaments.entry.imports.headers import SEARCHED, find_header
from tournaments.entry.imports.sheet import (
    MAX_CELL,
    MAX_COLUMNS,
    MAX_ROWS,
    MEGABYTE,
    BadList,
    Grid,
    SheetRow,
    excerpt,
    grid_of,
    too_many_cells,
)

MAX_UNPACKED = 4 * MEGABYTE
MAX_PARTS = 200
# What no list needs so many of: any element, styles, and sheets.
_MAX_ELEMENTS = {
    re.compile(rb"<[^/]"): 100_000,
    re.compile(rb"<(?:\w+:)?(?:xf|dxf|font|fill|border|cellStyle|definedName)\b"): 5000,
    re.compile(rb"<(?:\w+:)?(?:sheet|table:table)\s"): 20,
}
_ZIP, _XLS = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_SHEETS_PART = re.compile(r"xl/.*\.xml|content\.xml")
# One at a time, so that the cap on a process's memory is the cap for the site.
_turn = Semaphore()


def is_one(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def read(data: bytes) -> Grid:
    """The one visible sheet that holds a list."""
    try:
        sheets = _sheets(_unpacked(data) if data.startswith(_ZIP) else data)
    except BadList:
        raise
    except (workbook_process.TooLarge, BrokenProcessPool, MemoryError) as error:
        raise too_many_cells() from error
    except PasswordError as error:
        raise BadList(_("The file has a password. Save it without one, or paste the names.")) from error
    except Exception as error:  # zipfile and calamine raise all kinds for a damaged file
        if "limit exceeded" in str(error):  # calamine's own, which has no class
            raise too_many_cells() from error
        raise BadList(_("The file is damaged. Open it, and save it again as CSV or .xlsx.")) from error
    lists = {title: grid for title, grid in sheets.items() if find_header(grid[:SEARCHED])} or sheets
    if len(lists) > 1:
        cause = _("Several sheets could be the list: %(sheets)s. Keep only one, or paste its rows.")
        raise BadList(cause % {"sheets": ", ".join(map(excerpt, lists))})
    return next(iter(lists.values()), [])


def _sheets(data: bytes) -> dict[str, Grid]:
    with _turn, closing(WorkerProcess()) as process:
        process.send(workbook_process.visible_sheets, data, MAX_ROWS, MAX_COLUMNS, MAX_CELL)
        sheets: dict[str, list[workbook_process.Row]] = process.receive()
    grids = {title: grid_of(SheetRow(*row) for row in rows) for title, rows in sheets.items()}
    return {title: grid for title, grid in grids.items() if grid}


def _unpacked(data: bytes) -> bytes:
    """A copy with nothing compressed, so that no part can swell beyond the size that it declares."""
    copy = BytesIO()
    with ZipFile(BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        parts = packed.infolist()
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise _swollen()
        if not any(_SHEETS_PART.fullmatch(part.filename) for part in parts):
            raise BadList(_("This kind of file can't be read. Save it as CSV or .xlsx, or paste the names."))
        for part in parts:
            if part.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                with packed.open(part) as content:
                    unpacked.writestr(part.filename, content.read(part.file_size))
    markup = copy.getvalue().replace(b"\0", b"")  # XML may be in UTF-16
    if any(len(element.findall(markup)) > most for element, most in _MAX_ELEMENTS.items()):
        raise _swollen()
    return copy.getvalue()


def _swollen() -> BadList:
    cause = _(
        "The workbook is too large once unpacked: the limit is %(size)s MB, and less if it has very many "
        "cells, styles or sheets. Copy the list to a new one, or save it as CSV."
    )
    return BadList(cause % {"size": MAX_UNPACKED // MEGABYTE})
