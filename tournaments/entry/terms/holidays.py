"""Reads holidays as people type them, in Spanish or English. In figures, the day comes before the month."""

import re
from calendar import monthrange
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from django.utils.translation import gettext as _

from accounts.names import fold
from common.refusals import Refusal

MAX_HOLIDAYS = 30
MAX_DAYS = 366
MAX_CHARACTERS = 1000

_MONTH_NAMES = (
    *("enero january", "febrero february", "marzo march", "abril april", "mayo may", "junio june"),
    *("julio july", "agosto august", "septiembre setiembre september sept", "octubre october"),
    *("noviembre november", "diciembre december"),
)
_MONTHS = {
    spelling: number
    for number, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for spelling in (name, name[:3])
}
_LABEL = re.compile(r"^[^:\d]*:|\([^\d)]*\)|^\s*[-*•]")
_FEAST = re.compile(r"\b(navidad(es)?|reyes|semana santa|puente|fiestas|vacaciones|christmas|easter)\b")
_WEEKDAY = "lunes|martes|miercoles|jueves|viernes|sabado|domingo|(mon|tues|wednes|thurs|fri|satur|sun)day"
_FILLER = re.compile(
    rf"\b(del?|desde|el|los|dias?|todo|mes|of|the|from)\b|\b({_WEEKDAY}),?(?= \d)"
    r"|(?<=\d)(st|nd|rd|th|o)\b|\.(?!\d)"
)
_BETWEEN = re.compile(r"\b(?:entre|between) (.+?) (?:y|and) ")
_AND = re.compile(r",(?! ?\d{4}(?![-\d]))| (?:y|and) ")
_UNTIL = re.compile(r" ?- ?| (?:al?|hasta|to|until) ")
_DAY, _WORD, _YEAR = r"(?P<day>\d\d?)", rf"(?P<month>{'|'.join(_MONTHS)})", r"(?:,? ?(?P<year>\d{4}))?"
_SHAPES = [
    re.compile(shape)
    for shape in (
        rf"(?P<year>\d{{4}})[-/](?P<month>\d\d?)[-/]{_DAY}",
        rf"{_DAY}(?P<mark>[-/.])(?P<month>\d\d?)(?:(?P=mark)(?P<year>\d{{4}}|\d\d))?",
        rf"{_DAY}[ /]?{_WORD}{_YEAR}",
        rf"{_WORD}(?: {_DAY})?{_YEAR}",
        _DAY,
    )
]


@dataclass(frozen=True, slots=True)
class _Typed:
    """A date, with None for whatever was left out."""

    day: int | None
    month: int | None
    year: int | None

    def first_day(self, year: int) -> date:
        return date(year, self.month or 0, 1 if self.day is None else self.day)

    def last_day(self, year: int) -> date:
        month = self.month or 0
        return date(year, month, monthrange(year, month)[1] if self.day is None else self.day)


def read_holidays(text: str, *, since: date) -> list[list[str]]:
    """The first and last day of each, in ISO. One with no year is the first that is not over by `since`."""
    found = {span for line in re.split(r"[\r\n;]", text) for span in _spans(line.strip(), since)}
    if len(found) > MAX_HOLIDAYS:
        raise Refusal("too_many", _("A league can have up to %(most)s holidays.") % {"most": MAX_HOLIDAYS})
    return [[first.isoformat(), last.isoformat()] for first, last in sorted(found)]


def write_holidays(holidays: Iterable[Sequence[str]]) -> str:
    days = (dict.fromkeys(f"{date.fromisoformat(day):%d/%m/%Y}" for day in span) for span in holidays)
    return "\n".join(map(" - ".join, days))


def _spans(line: str, since: date) -> Iterator[tuple[date, date]]:
    if not line:
        return
    text, feasts = _FEAST.subn(" ", _LABEL.sub(" ", re.sub("[\N{HYPHEN}-\N{EM DASH}]", "-", fold(line))))
    text = _BETWEEN.sub(r"\1 - ", " ".join(_FILLER.sub(" ", text).split()))
    later = None
    # Backwards, since in "6 y 8 de diciembre" the first takes its month from the second.
    for piece in reversed(_AND.split(text.rstrip(", "))):
        ends = _ends(piece.strip())
        # "Puente de diciembre" is not the whole month.
        if not ends or not (later or any(map(_has_month, ends))) or (feasts and ends[0].day is None):
            message = _("“%(text)s” is not a date. Write a day, as 6/12, or several, as 24/12 - 6/1.")
            raise Refusal("bad_date", message % {"text": line})
        first, last = ends
        last = _with_month_of(last, first if first.month else later)
        later = first = _with_month_of(first, last)
        yield _dated(first, last, since, line)


def _ends(text: str) -> tuple[_Typed, _Typed] | None:
    if alone := _typed(text):
        return alone, alone
    for until in _UNTIL.finditer(text):
        if (first := _typed(text[: until.start()])) and (last := _typed(text[until.end() :])):
            return first, last
    return None


def _typed(text: str) -> _Typed | None:
    if not (found := next(filter(None, (shape.fullmatch(text) for shape in _SHAPES)), None)):
        return None
    day, month, year = (found.groupdict().get(part) for part in ("day", "month", "year"))
    return _Typed(
        day=int(day) if day else None,
        month=_MONTHS.get(month) or int(month) if month else None,
        year=int(year if len(year) == 4 else f"20{year}") if year else None,
    )


def _has_month(typed: _Typed) -> bool:
    return typed.month is not None


def _with_month_of(typed: _Typed, other: _Typed | None) -> _Typed:
    return replace(other, day=typed.day) if other and not _has_month(typed) else typed


def _dated(first: _Typed, last: _Typed, since: date, line: str) -> tuple[date, date]:
    new_year = (last.month or 0) < (first.month or 0)
    given = first.year or (last.year and last.year - new_year)
    problem = _("“%(text)s” has a day that does not exist. The day goes first, then the month.")
    for year in [given] if given else range(since.year - 1, since.year + 2):
        with suppress(ValueError):
            begins, ends = first.first_day(year), last.last_day(last.year or year + new_year)
            if ends < begins:
                problem = _("“%(text)s” ends before it begins.")
            elif (ends - begins).days >= MAX_DAYS:
                problem = _("“%(text)s” lasts more than a year.")
            elif ends < since:
                problem = _("“%(text)s” is before the first matchday.")
            else:
                return begins, ends
    raise Refusal("bad_date", problem % {"text": line})
