"""Entrant lists as files, and what they are read as."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from tournaments.entry.imports.reading import read_file


def read(content):
    found = read_file(BytesIO(content.encode() if isinstance(content, str) else content))
    return [(each.name, list(each.members), each.seed, each.club) for each in found.entrants]


def workbook(*sheets, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Hoja{number + 1}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def altered(book, old, new):
    """The same workbook with its markup changed."""
    file = BytesIO()
    with ZipFile(BytesIO(book)) as source, ZipFile(file, "w", ZIP_DEFLATED) as copy:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()
