"""The front door: a file or pasted text in, and its grid or a `BadList` out."""

import re
from typing import IO

import charset_normalizer
from django.utils.translation import gettext as _

from tournaments.entry.imports import text, workbook
from tournaments.entry.imports.sheet import MAX_BYTES, MEGABYTE, BadList, Grid, grid_of

# How other kinds of file begin. Those that are text would otherwise be read as a list of odd names.
_OTHER_KINDS = {
    "PDF": re.compile(rb"%PDF-"),
    "RTF": re.compile(rb"\{\\rtf"),
    "HTML/XML": re.compile(rb"(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)", re.IGNORECASE),
}
# What spreadsheets and editors save: Unicode, and Excel's CSV for Windows, Macintosh and MS-DOS.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman", "cp850"]


def read_file(file: IO[bytes]) -> Grid:
    """The content says what kind of file it is, since its name is often wrong."""
    data = file.read(MAX_BYTES + 1)
    for kind, start in _OTHER_KINDS.items():
        if start.match(data):
            cause = _(
                "%(kind)s files can't be read. Save it as CSV or .xlsx with no password, or paste the names."
            )
            raise BadList(cause % {"kind": kind})
    if len(data) > MAX_BYTES:
        raise BadList(too_large())
    return workbook.read(data) if workbook.is_one(data) else grid_of(text.rows_of(_decode(data)))


def read_text(pasted: str) -> Grid:
    if len(pasted.encode(errors="replace")) > MAX_BYTES:
        raise BadList(too_large())
    return grid_of(text.rows_of(pasted))


def too_large() -> str:
    return _("The list is too large: the limit is %(size)s MB.") % {"size": MAX_BYTES // MEGABYTE}


def _decode(data: bytes) -> str:
    # Names are no sample of a language. Scoring them as one takes short Windows lists for Macintosh ones.
    found = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, language_threshold=1).best()
    if found is None:
        raise BadList(_("This is not a list that can be read. Save it as CSV or .xlsx, or paste the names."))
    return str(found)
