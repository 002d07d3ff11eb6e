"""CSV that a spreadsheet opens with a double click, and in which text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import StringIO

from django.utils import formats, timezone

Cell = str | int | float | datetime | None

CONTENT_TYPE = "text/csv; charset=utf-8"

_MONTH = "ene|jan|feb|mar|abr|apr|may|jun|jul|ago|aug|sep|oct|nov|dic|dec"
_MONTH_NAME = rf"({_MONTH})(ro|rero|zo|il|o|io|sto|tiembre|ubre|iembre|r?uary|ch|y|ust|t?ember|ober|t)?"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_READ_AS_TEXT = re.compile(
    rf"\s*([-=+@].*|(?=.*\d)([-+\d\s.,:/%e]|{_MONTH_NAME})+|true|false|verdadero|falso)|[\t\r\n].*",
    re.IGNORECASE | re.DOTALL,
)


def heading(titles: Sequence[str]) -> str:
    """The start of a file. Excel reads it as UTF-8 only if it has the byte order mark."""
    return "\ufeff" + lines([titles])


def lines(rows: Iterable[Sequence[Cell]]) -> str:
    """In the active language and time zone. Where decimals take a comma, Excel expects semicolons."""
    decimal_mark = formats.get_format("DECIMAL_SEPARATOR")
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",", quoting=csv.QUOTE_ALL)
    writer.writerows([_written(cell, decimal_mark) for cell in row] for row in rows)
    return text.getvalue()


def as_typed(cell: str) -> str:
    """A cell of ours that is read back, without the apostrophe that kept it text."""
    return cell[1:] if cell.startswith("'") and _NOT_READ_AS_TEXT.fullmatch(cell[1:300]) else cell


def _written(cell: Cell, decimal_mark: str) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return f"'{cell}" if _NOT_READ_AS_TEXT.fullmatch(cell) else cell
    if isinstance(cell, datetime):
        return f"{timezone.localtime(cell):%Y-%m-%d %H:%M:%S}"
    return str(cell).replace(".", decimal_mark)
