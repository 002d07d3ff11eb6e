"""A cell's text, without what nobody meant to type."""

import re
import unicodedata

from games.web.history.sheets import as_typed

# Padding, soft hyphens, zero-width spaces and direction marks, which come with copied text.
_INVISIBLE = re.compile("[\0\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_TEXT_FORMULA = re.compile(r'^="([^"]*)"$')


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", cell).split()))


def value_of(cell: str) -> str:
    """Also without the marks that keep a spreadsheet from taking text for a formula or a number."""
    return _TEXT_FORMULA.sub(r"\1", as_typed(tidy(cell)))


def excerpt(cell: str) -> str:
    """Short enough for a message."""
    text = "".join(filter(str.isprintable, tidy(cell)))
    return text if len(text) <= 60 else f"{text[:59]}…"
