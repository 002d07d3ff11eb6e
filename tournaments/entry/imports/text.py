"""Pasted or saved text, split into rows and cells.

The csv module either refuses `"Ana" ;` and `"Nano" Ruiz`, or drops their quotes and lets one that is
never closed swallow the rows below. People type all three.
"""

import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from tournaments.entry.imports.headers import SEARCHED, Header, find_header
from tournaments.entry.imports.mapping import Role
from tournaments.entry.imports.sheet import (
    MAX_CELL,
    MAX_COLUMNS,
    MAX_ROWS,
    BadList,
    SheetRow,
    tidy,
    too_many_cells,
)

SEPARATORS = "\t;,|"
_LINE_END = re.compile("\r*\n|[\r\x85\u2028\u2029]")
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_SEPARATOR_LINE = re.compile(r'\A"?sep=([^\w\n"])"?[\t;, ]*$', re.IGNORECASE | re.MULTILINE)
_COLUMNS = {
    "\t": re.compile(r"[^\W\d]\W*\t *\S"),
    ";": re.compile(";"),
    "|": re.compile(r"\|"),
    # Three parts, a part that is a number or an address, quoted parts, or two full names and no space.
    ",": re.compile(r'^(?!.*(?:/ | y ))[^,]*,[^,]*,|^[\d/: -]+,|,\+?\d|,\S+@|",|,"|^[^,]+ [^, ]+,[^, ]+ \w'),
}


def rows_of(text: str) -> list[SheetRow]:
    """The rows that have something in them."""
    if text.count("\n") > MAX_ROWS or text.count("\r") > 2 * MAX_ROWS:
        raise too_many_cells()
    text = _LINE_END.sub("\n", text.lstrip("\ufeff").rstrip("\x1a"))
    text = _CODE_FENCE.sub("", text)
    declared = _SEPARATOR_LINE.match(text)
    text = _SEPARATOR_LINE.sub("", text)
    separators = declared[1] if declared else SEPARATORS
    headers = {
        separator: header
        for separator in separators
        if (header := find_header(islice(_split(text, separator, strict=False), SEARCHED)))
    }
    if headers:
        separator, header = max(headers.items(), key=lambda each: (each[1].known, len(each[1].headings)))
        if len(header.headings) > 1 and _parts_columns(separator, header, text):
            rows = list(_split(text, separator))
            _check_widths(rows, header, separator)
            return rows
    if separator := declared[1] if declared else _separator_without_header(text):
        return list(_split(text, separator))
    return _lines(text)


def _parts_columns(separator: str, header: Header, text: str) -> bool:
    """Not so the comma of a title, or that of "Apellidos, Nombre", which shows how each name is written."""
    if separator != ",":
        return True
    if [heading.role for heading in header.headings] == [Role.SURNAME, Role.NAME]:
        return not _spaced(header.row)
    return header.known > 1 or not _spaced(header.row) or sum("," in line for line in text.split("\n")) > 1


def _separator_without_header(text: str) -> str:
    """The one that most lines have. A comma is part of a name, unless the line can hardly be one."""
    lines = [line[:MAX_CELL].strip(",; ") for line in text.split("\n") if line.strip(",; \t")]
    for separator, columns in _COLUMNS.items():
        if sum(bool(columns.search(line)) for line in lines) > max(1, len(lines) / 2):
            return separator
    return ""


def _lines(text: str) -> list[SheetRow]:
    """One cell a line, unless tabs do more than indent it or follow its number."""
    text = re.sub(r"(?m)(?<![,;])[,;]++ *+$", "", text)
    joined = re.sub(
        r"(?m)^[^\S\n]*+(?:(\d{1,3})[-.)]*+ *+\t++)?", lambda m: f"{m[1]}. " if m[1] else "", text
    )
    return list(_split(text if re.search(r"\t *+\S", joined) else joined, "\t"))


def _split(text: str, separator: str, *, strict: bool = True) -> Iterator[SheetRow]:
    mark = re.escape(separator)
    space = rf"[^\S\n{mark}]*+"
    cell = re.compile(rf'(?:{space}"((?:[^"]++|"")*+)"{space}|([^\n{mark}]*+))({mark}|\n|\Z)')
    number, cells = 1, []
    for found in cell.finditer(text):
        quoted, bare, end = found.groups()
        if strict and bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            raise BadList(_("A quotation mark is opened and never closed."), number)
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        if len(cells) > MAX_COLUMNS or number > MAX_ROWS + 1:
            raise too_many_cells()
        if end != separator:
            if tidy("".join(cells)):
                yield SheetRow(number, cells)
            number, cells = number + 1, []


def _check_widths(rows: list[SheetRow], header: Header, separator: str) -> None:
    """A separator inside a name pushes the rest of its row into the wrong columns."""
    width = len(header.headings)
    below = [row for row in rows if row.number > header.row.number]
    for row in below:
        overflows = tidy("".join(row.cells[width:]))
        # "García, Ana," under "name,club": only the space tells it from a stray comma at the end.
        shifted = len(row.cells) > width and _spaced(row) and not _spaced(header.row)
        if overflows or (shifted and separator == ","):
            cause = _(
                "It has more cells than the header. Give each column a header, "
                "and put quotation marks round a name that contains “%(separator)s”."
            )
            raise BadList(cause % {"separator": separator.replace("\t", "⇥")}, row.number)


def _spaced(row: SheetRow) -> bool:
    return any(cell.startswith(" ") and cell.strip() for cell in row.cells[1:])
