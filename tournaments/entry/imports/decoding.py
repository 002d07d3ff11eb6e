"""Bytes to text, in the encodings that spreadsheets and editors save."""

import codecs
import re

from django.utils.translation import gettext as _

from tournaments.entry.imports.sheet import BadList

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Spanish letters in each code page, where the others have signs that no name would hold.
_CODE_PAGES = {
    "cp1252": re.compile(rb"[\xe1\xe9\xed\xf1\xf3\xfa]"),
    "mac_roman": re.compile(rb"\x87|[a-z]\x8e|[a-z][\x96\x97][a-z]"),
    "cp850": re.compile(rb"[A-Za-z][\x82\xa2-\xa4]|[a-z]\xa1[a-z]"),
}


def decode(data: bytes) -> str:
    wide = _wide_encoding(data)
    text = data.decode(wide, "replace") if wide else _narrow(data.removeprefix(codecs.BOM_UTF8))
    if len(re.findall("[\0-\x08\x0e-\x19\ufffd]", text)) > 4 + len(text) / 10:
        raise BadList(_("This is not a list that can be read. Save it as CSV or .xlsx, or paste the names."))
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero that goes with each Latin letter.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(data: bytes) -> str:
    """Line by line, since a list may have been put together from several files."""
    code_page = next((name for name, letters in _CODE_PAGES.items() if letters.search(data)), "cp1252")
    return "".join(_line(line, code_page) for line in data.splitlines(keepends=True))


def _line(line: bytes, code_page: str) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(code_page, "replace")
