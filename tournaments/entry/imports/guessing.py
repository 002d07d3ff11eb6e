"""The site's guess at how a grid is to be read, and what it is unsure of."""

from dataclasses import dataclass
from string import ascii_uppercase

from django.utils.translation import gettext as _

from tournaments.entry.imports import cells
from tournaments.entry.imports.columns import Column, assign_roles, with_role
from tournaments.entry.imports.headers import SEARCHED, Header, Heading, find_header, header_of
from tournaments.entry.imports.mapping import Doubt, Mapping, Role
from tournaments.entry.imports.rows import Sifting, sift_furniture, sift_lines, sift_table
from tournaments.entry.imports.sheet import Grid, excerpt

_NAMING = (Role.NAME, Role.PARTNER, Role.TEAM)


@dataclass(frozen=True, slots=True)
class Guess:
    mapping: Mapping
    #: The number of the header's row.
    header: int | None
    #: What to call each column.
    titles: list[str]
    doubts: list[Doubt]


def guess(grid: Grid, *, pairs: bool) -> Guess:
    if not grid:
        return Guess(Mapping(()), None, [], [])
    header = find_header(grid[:SEARCHED]) or _header_by_content(grid)
    body = [row for row in grid if not header or row.number > header.row.number]
    sifting = Sifting({row.number for row in grid[: len(grid) - len(body)]})
    if header:
        _doubt_header(header, grid, sifting)
    sift_furniture(body, header.row if header else None, sifting)
    body = sifting.kept(body)

    columns = _columns(header, body, len(grid[0].cells))
    assign_roles(columns, pairs=pairs)
    names = [column.index for column in columns if column.role in _NAMING]
    if len(columns) == 1 or (not header and sum(column.has_words for column in columns) == 1):
        name = next((column for column in columns if column.has_words), columns[0])
        name.take(Role.NAME, unsure=any(name.values) and not name.has_words)
        sift_lines(body, _lines(body, name.index), sifting, headed=bool(header))
        _doubt_numbers(columns, name)
    else:
        sift_table(body, names, sifting)

    two_rows = _takes_two_rows(columns, body, sifting, pairs)
    mapping = Mapping(tuple(column.role for column in columns), frozenset(sifting.dropped), two_rows=two_rows)
    doubts = [column.doubt() for column in columns if column.unsure] + sifting.doubts
    return Guess(mapping, header.row.number if header else None, [each.title for each in columns], doubts)


def _header_by_content(grid: Grid) -> Header | None:
    """Whatever its words, a row is a header if it has them where the rows below have numbers or phones."""
    wide = [row for row in grid[: 2 * SEARCHED] if len(row.filled) > 1]
    if len(wide) < 2 or not all(cells.is_wording(cell) or cell == "#" for cell in wide[0].filled):
        return None
    header = header_of(wide[0])
    columns = _columns(header, wide[1:], len(wide[0].cells))
    over_data = any(wide[0].cells[each.index] and any(each.values) and not each.has_words for each in columns)
    return header if over_data else None


def _doubt_header(header: Header, grid: Grid, sifting: Sifting) -> None:
    """A lone "Equipo" in the midst of names may be one of them."""
    above = [row for row in grid if row.number < header.row.number]
    word, *others = header.row.filled
    if others or len(above) < 2 or word.lower() in ("name", "nombre") or word.endswith(":"):
        return
    unbroken = header.row.number - above[0].number == len(above)
    if unbroken and not any(cells.is_talk(row.filled[0]) for row in above):
        text = _("“%(text)s” could be a header or a name. It was left out, with the rows above it.")
        sifting.doubts.append(Doubt(text % {"text": excerpt(word)}, header.row.number))


def _columns(header: Header | None, body: Grid, width: int) -> list[Column]:
    # A note below a table says nothing of the column that it happens to be in.
    wide = [row for row in body if len(row.filled) > 1]
    rows = [row for row in body if not wide or len(row.filled) > 1 or not cells.is_talk(row.filled[0])]
    return [
        Column(
            index,
            (excerpt(header.row.cells[index]) if header else "") or _letter(index),
            header.headings[index] if header else Heading(),
            [row.cells[index] for row in rows],
        )
        for index in range(width)
    ]


def _letter(index: int) -> str:
    rounds, rest = divmod(index, len(ascii_uppercase))
    letter = (ascii_uppercase[rounds - 1] if rounds else "") + ascii_uppercase[rest]
    return _("column %(letter)s") % {"letter": letter}


def _lines(body: Grid, name: int) -> list[str]:
    """Each name as it would be in a chat, after its number if the first column has one."""
    numbers = [row.cells[0].rstrip("-.)") if name else "" for row in body]
    return [
        f"{number}. {row.cells[name]}" if number.isdigit() and len(number) < 4 else row.cells[name]
        for number, row in zip(numbers, body, strict=True)
    ]


def _doubt_numbers(columns: list[Column], name: Column) -> None:
    """With no header, small numbers after the names may be seeds."""
    for column in columns[name.index + 1 :]:
        column.unsure = column.mostly(lambda cell: cell.isdigit() and len(cell) < 4)


def _takes_two_rows(columns: list[Column], body: Grid, sifting: Sifting, pairs: bool) -> bool:
    if with_role(columns, Role.PARTNER):
        return False
    kept = sifting.kept(body)
    for column in columns:
        of_pairs = bool(column.heading.senses & {"pair", "team"}) and column.role in (Role.TEAM, Role.IGNORE)
        column.values = [row.cells[column.index] for row in kept]
        if column.goes_in_twos and (of_pairs or (column.index == 0 and (pairs or not column.has_words))):
            if not of_pairs or not pairs:
                sifting.doubts.append(Doubt(_("Each pair seems to take two rows, and was read so.")))
            return True
        if of_pairs and column.role == Role.IGNORE and any(column.values):
            column.unsure |= "other" not in column.heading.senses and len(set(column.values)) < len(kept)
    return False
