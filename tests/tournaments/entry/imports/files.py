"""Entrant lists as files, and what they are read as."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from tournaments.entry.imports.entrants import entrants_of
from tournaments.entry.imports.guessing import guess
from tournaments.entry.imports.reading import read_file
from tournaments.entry.imports.sheet import BadList


def grid(content):
    return read_file(BytesIO(content.encode() if isinstance(content, str) else content))


def as_guessed(rows, pairs=False):
    """The entrants, and all that the page would ask about or refuse."""
    guessed = guess(rows, pairs=pairs)
    found = entrants_of(rows, guessed.mapping, pairs=pairs)
    return found.entrants, [str(each) for each in (*guessed.doubts, *found.problems, *found.doubts)]


def read(content, pairs=False):
    entrants, remarks = as_guessed(grid(content), pairs)
    if remarks:
        raise BadList("\n".join(remarks))
    return [(each.name, list(each.members), each.seed, each.club) for each in entrants]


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


def open_document(rows):
    """An .ods file with this markup for its rows."""
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    file = BytesIO()
    with ZipFile(file, "w") as book:
        book.writestr("mimetype", kind)
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml", f'<office:body><table:table table:name="A">{rows}</table:table></office:body>'
        )
    return file.getvalue()


def altered(book, old, new):
    """The same workbook with its markup changed."""
    file = BytesIO()
    with ZipFile(BytesIO(book)) as source, ZipFile(file, "w", ZIP_DEFLATED) as copy:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()
