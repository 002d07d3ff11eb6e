"""Guessing which rows are not entrants: titles, totals, spare lines and talk."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.translation import gettext as _

from accounts.names import fold
from games.rules.catalog import GAMES
from tournaments.entry.imports import cells
from tournaments.entry.imports.headers import heading_of
from tournaments.entry.imports.mapping import Doubt
from tournaments.entry.imports.sheet import Grid, SheetRow, excerpt

_TOTAL = re.compile(
    r"(?:sub)?(?:total(?:es|s)?|suma|recaudado|recaudacion|guztira)"
    r"(?: (?:general|de \w+|\w+s|recaudado))?[:= ]*(?P<sum>\d.*)?"
    r"|(?P<count>\d+) (?:parejas|jugadores|inscritos|participantes|equipos|players|pairs|rows|filas)\b.*"
)
_RESERVES = re.compile(
    r"\W*(?:reservas?|reserves?|suplent\w+|(?:lista de |en )?espera|waiting list|bajas)\W*"
)
_OCCASION = re.compile(
    rf"\b(?:{'|'.join(GAMES)}|lunes|martes|miercoles|jueves|viernes|sabado|fiestas|20\d\d)\b"
)


@dataclass(slots=True)
class Sifting:
    dropped: set[int] = field(default_factory=set)
    doubts: list[Doubt] = field(default_factory=list)

    def drop(self, row: SheetRow, *, unsure: bool = False) -> None:
        self.dropped.add(row.number)
        if unsure:
            self._ask(_("“%(text)s” was left out, as it doesn't look like an entrant."), row)

    def keep_but_ask(self, row: SheetRow) -> None:
        self._ask(_("“%(text)s” was kept, but it may not be an entrant, or not only a name."), row)

    def kept(self, rows: Grid) -> Grid:
        return [row for row in rows if row.number not in self.dropped]

    def _ask(self, text: str, row: SheetRow) -> None:
        self.doubts.append(Doubt(text % {"text": excerpt(" ".join(row.cells))}, row.number))


def sift_furniture(rows: Grid, header: SheetRow | None, sifting: Sifting) -> None:
    """What a sheet has besides its list, whatever the columns hold."""
    for row in rows:
        first = fold(row.filled[0]).strip("*_ ")
        if header and row.cells == header.cells:  # a list that was printed, or joined from several
            sifting.drop(row)
        elif total := _TOTAL.fullmatch(first):
            rest = row.filled[1:]
            has_sum = total["sum"] or total["count"] or rest
            has_names = any(cells.is_wording(cell) and cell[0].isalpha() for cell in rest)
            sifting.drop(row, unsure=not has_sum or has_names)
        elif len(row.filled) == 1 and _RESERVES.fullmatch(first):
            sifting.drop(row)
            if any(cells.name_in(each.filled[-1]) for each in rows if each.number > row.number):
                text = _("Those below “%(text)s” were kept. Leave out any who don't play.")
                sifting.doubts.append(Doubt(text % {"text": excerpt(row.filled[0])}, row.number))
        elif len(row.filled) == 1 and re.fullmatch(r"[-_=—.*]+", first):
            sifting.drop(row)


def sift_table(rows: Grid, names: list[int], sifting: Sifting) -> None:
    """`names` are the columns that name someone."""
    is_wide = sum(len(row.filled) > 1 for row in rows) > len(rows) / 2
    ends_apart = len(rows) > 1 and rows[-1].number > rows[-2].number + 1
    all_begin = all(row.cells[0] for row in rows[:-1])
    for row in rows:
        name = " ".join(row.cells[column] for column in names).strip()
        alone = is_wide and len(row.filled) == 1
        after_gap = ends_apart and row is rows[-1]
        if not name and not any(cells.is_wording(cell) or cells.has_contact(cell) for cell in row.filled):
            sifting.drop(row)  # a form's spare rows have only their number
        elif alone and cells.is_talk(row.filled[0]):
            sifting.drop(row, unsure=not after_gap)
        elif after_gap and all_begin and not row.cells[0] and 0 not in names:
            sifting.drop(row, unsure=True)  # a sum, with no number of its own
        elif cells.has_aside(name) or (alone and (after_gap or heading_of(name).role)):
            sifting.keep_but_ask(row)


def sift_lines(rows: Grid, lines: list[str], sifting: Sifting, *, headed: bool) -> None:
    """One entrant a line, as in a chat. Where they are numbered or have bullets, the rest is suspect."""
    counted = cells.counts(lines)
    marked = _marked(lines, counted)
    titles = min(marked) if counted and marked else 0
    for index, (row, line) in enumerate(zip(rows, lines, strict=True)):
        name = cells.name_in(line, counted=counted)
        if index < titles or not (name or cells.has_contact(line)):
            sifting.drop(row)
        elif marked and index not in marked:
            if cells.is_talk(line) or (index < min(marked) and _OCCASION.search(fold(line))):
                sifting.drop(row)
            else:
                sifting.keep_but_ask(row)
        elif cells.is_talk(name) and not marked:
            sifting.drop(row, unsure=True)
        elif (
            cells.is_talk(name)
            or cells.has_aside(line)
            or (not marked and _is_odd(index, rows, lines, headed))
        ):
            sifting.keep_but_ask(row)


def _marked(lines: list[str], counted: bool) -> set[int]:
    """The places of the lines that have a number, from the 1 on, or else a bullet."""
    if counted:
        numbers = [(at, cells.number_of(line, counted=True)) for at, line in enumerate(lines)]
        numbers = [(at, number) for at, number in numbers if number is not None]
        start = next(at for (at, one), (_at, two) in pairwise(numbers) if (one, two) == (1, 2))
        return {at for at, number in numbers if at >= start or cells.number_of(lines[at], counted=False)}
    marks = {at for at, line in enumerate(lines) if cells.has_bullet(line) and not cells.is_talk(line)}
    marks |= {at for at, line in enumerate(lines) if cells.number_of(line, counted=False)}
    return marks if len(marks) > 1 else set()


def _is_odd(index: int, rows: Grid, lines: list[str], headed: bool) -> bool:
    """A heading, or a first or last line so unlike the others that it may be a title or a farewell."""
    heading = heading_of(lines[index])
    if heading.sure and (heading.names or index == 0) and not heading.numbered:
        return True
    if len(rows) < 3 or index not in (-1 if headed else 0, len(rows) - 1):
        return False
    gaps = [at for at, (one, other) in enumerate(pairwise(rows)) if other.number > one.number + 1]
    signs: list[Callable[[str], bool]] = [
        str.isupper,
        _is_sentence,
        lambda line: bool(_OCCASION.search(fold(line))),
        lambda line: line.startswith(("*", "_")),
        lambda line: heading_of(line).names,
    ]
    if any([at for at, line in enumerate(lines) if sign(line)] == [index] for sign in signs):
        return True
    return gaps == [max(0, index - 1)] and not cells.is_full_name(lines[index])


def _is_sentence(line: str) -> bool:
    return sum(word.islower() and len(word) > 3 for word in line.split()) > 1
