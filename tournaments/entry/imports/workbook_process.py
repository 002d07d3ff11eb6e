"""Calamine, in a process of its own that loads no Django.

It lays a sheet out as one block, so a few bytes that name a far cell, or repeat one, can ask for gigabytes.
When they are denied it aborts, and only this process is lost.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from io import BytesIO

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 256 * 1024 * 1024
MAX_SECONDS = 5

#: Its number, its cells, and the columns that hold a date or an error.
Row = tuple[int, list[str], frozenset[int]]


class TooLarge(Exception):
    pass


def visible_sheets(data: bytes, most_rows: int, most_columns: int, longest_cell: int) -> dict[str, list[Row]]:
    _limit_this_process()
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets, cells = {}, 0
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(each.name)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if last_row >= most_rows or last_column >= most_columns or cells > most_rows * most_columns:
                raise TooLarge
            sheets[each.name] = list(_rows(sheet, longest_cell))
    # Many cells can share one string, and all of it would go to the site.
    if sum(len("".join(row[1])) for rows in sheets.values() for row in rows) > MAX_MEMORY // 64:
        raise TooLarge
    return sheets


def _limit_this_process() -> None:
    os.environ["RUST_BACKTRACE"] = "0"  # one line in the site's log is enough
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_DATA: MAX_MEMORY, resource.RLIMIT_CPU: MAX_SECONDS, resource.RLIMIT_CORE: 0}
        for kind, most in limits.items():
            if sys.platform == "linux" or kind != resource.RLIMIT_DATA:  # elsewhere it misses mapped memory
                resource.setrlimit(kind, (most, most))


def _rows(sheet: CalamineSheet, longest_cell: int) -> Iterator[Row]:
    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for number, values in enumerate(rows, start=1):
        spoiled = (
            column
            for column, value in enumerate(values)
            if isinstance(value, date | time | timedelta | CellError)
        )
        yield number, [_text(value)[:longest_cell] for value in values], frozenset(spoiled)


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
