"""Rows to entrants: names, members, seeds and clubs, or the first thing that is wrong."""

import re
import unicodedata
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.names import fold
from tournaments.entry.imports.headers import SEARCHED, Header, find_header, plain
from tournaments.entry.imports.sheet import BadList, SheetRow, excerpt, tidy, value_of
from tournaments.entry.names import MAX_CLUB_NAME, MAX_ENTRANT_NAME, MAX_PERSON_NAME
from tournaments.formats.snapshot import MAX_ENTRANTS

_NUMBERING = re.compile(r"(?:(\d{1,3}) ?(?:\.-|\)|\.(?![\dºª])|[-\u2013:](?= ))|•) ?")
# Three decimals are refused, since "1.000" is a thousand in Spain.
_SEED = re.compile(r"#? ?\+?(\d+(?![.,]\d{3}$)(?:[.,]\d*)?(?:[eE][-+]?\d+)?)[ºª°]?")
# A slash parts a pair, but not in "Quinta 85/86" or "</b>".
_SLASH = re.compile(r"(?<![\d<])/|(?<=\d)/(?!\d)")
_TOTAL = re.compile(r"total(es)?(:? ?\d+( \w+)?|:)?", re.IGNORECASE)
_NO_SEED = ("", "-", "\u2013", "—")


@dataclass(frozen=True, slots=True)
class Listed:
    row: int
    name: str
    members: tuple[str, ...]
    seed: int | None = None
    club: str | None = None


@dataclass(frozen=True, slots=True)
class EntrantList:
    entrants: list[Listed]
    ignored_columns: list[str]
    #: The rows above the list, which were taken for its title.
    titles: list[str]

    def notes(self) -> list[str]:
        """What was left out, in words."""
        left_out = {
            _("Columns that are ignored: %(list)s"): self.ignored_columns,
            _("Taken for a title, and left out: %(list)s"): self.titles,
        }
        return [note % {"list": ", ".join(items)} for note, items in left_out.items() if items]


def entrants_of(rows: list[SheetRow]) -> EntrantList:
    header = find_header(rows[:SEARCHED])
    found = _under(header, rows) if header else _one_a_line(rows)
    if not found.entrants:
        raise BadList(_("The list has no entrants."))
    if len(found.entrants) > MAX_ENTRANTS:
        cause = _("A list can have at most %(most)s entrants.") % {"most": MAX_ENTRANTS}
        raise BadList(cause, found.entrants[MAX_ENTRANTS].row)
    if _TOTAL.fullmatch((last := found.entrants[-1]).name):
        raise BadList(_("It looks like a total, not an entrant. Remove the row."), last.row)
    _check_repeats(found.entrants)
    return found


def _under(header: Header, rows: list[SheetRow]) -> EntrantList:
    columns = header.columns()
    if not columns.keys() & {"name", "first"}:
        cause = _("No column holds the names. Head one with Name, Team or Player.")
        raise BadList(cause, header.row.number)
    above = [row for row in rows if row.number < header.row.number]
    _check_is_header(header, above)
    # A list that was printed, or joined from several, repeats its header.
    below = [row for row in rows[len(above) :] if row.cells != header.row.cells]
    entrants = []
    for row in below:
        values = {key: _value(row, column) for key, column in columns.items()}
        # A form's spare rows have only their number.
        if any(values.values()) or not tidy("".join(row.cells)).rstrip(".").isdigit():
            entrants.append(_entrant(row.number, **values))
    used = {column for row in (header.row, *below) for column, cell in enumerate(row.cells) if cell.strip()}
    ignored = [header.title(column) for column in sorted(used - set(columns.values()))]
    return EntrantList(entrants, ignored, _titles(above))


def _check_is_header(header: Header, above: list[SheetRow]) -> None:
    """A lone "Equipo" in the midst of names may be one of them."""
    word, *others = [cell for cell in header.row.cells if tidy(cell)]
    if others or len(above) < 2 or plain(word) in ("name", "nombre"):
        return
    if header.row.number - above[0].number == len(above):
        cause = _(
            "“%(text)s” could be a header or a name. If it is a header, remove the rows above it. "
            "If not, put “Name” on a first row."
        )
        raise BadList(cause % {"text": excerpt(word)}, header.row.number)


def _one_a_line(rows: list[SheetRow]) -> EntrantList:
    lines = [_only_cell(row) for row in rows]
    marks = [_NUMBERING.match(line) for line in lines]
    # What stands above "1.", when all the rest is numbered, is a title.
    first = next((index for index, mark in enumerate(marks) if mark), 0)
    numbers = [mark and mark[1] for mark in marks[first:]]
    start = first if numbers[:2] == ["1", "2"] and all(numbers) else 0
    names = [line[mark.end() :] if mark else line for line, mark in zip(lines, marks, strict=True)]
    entrants = [
        _entrant(row.number, name) for row, name in zip(rows[start:], names[start:], strict=True) if name
    ]
    return EntrantList(entrants, [], _titles(rows[:start]))


def _only_cell(row: SheetRow) -> str:
    filled = [value for column in range(len(row.cells)) if (value := _value(row, column))]
    if len(filled) == 2 and (number := re.fullmatch(r"(\d{1,3})[-.)]*", filled[0])):
        return f"{number[1]}. {filled[1]}"
    if len(filled) > 1:
        cause = _(
            "It has several columns, but no header says what they are. "
            "Add a first row with headers such as Name, Player 1, Player 2, Seed or Club."
        )
        raise BadList(cause, row.number)
    return "".join(filled)


def _titles(rows: list[SheetRow]) -> list[str]:
    return [excerpt(" ".join(row.cells)) for row in rows]


def _value(row: SheetRow, column: int) -> str:
    value = value_of(row.cells[column]) if column < len(row.cells) else ""
    if column in row.spoiled:
        cause = _("The spreadsheet has made “%(text)s” of a cell. Format it as text, and type it again.")
    elif any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufffd" for letter in value):
        cause = _("“%(text)s” has a character that can't be read. Type it again, or save as CSV UTF-8.")
    else:
        return value
    raise BadList(cause % {"text": excerpt(value)}, row.number)


def _entrant(
    row: int, name: str = "", *, first: str = "", second: str = "", seed: str = "", club: str = ""
) -> Listed:
    players = [player for player in (first, second) if player]
    name = name or " / ".join(players)
    if not name:
        raise BadList(_("The name is missing."), row)
    members = players if len(players) == 2 else _members(row, players[0] if players else name)
    for member in members:
        _check_length(row, member, MAX_PERSON_NAME)
    if name != " / ".join(members):
        _check_length(row, name, MAX_ENTRANT_NAME)
    _check_length(row, club, MAX_CLUB_NAME)
    return Listed(row, name, tuple(members), _seed(row, seed), club or None)


def _members(row: int, name: str) -> list[str]:
    members = [part.strip() for part in _SLASH.split(name)]
    if len(members) > 2 or not all(members):
        cause = _("“%(text)s” is neither one player nor a pair. Write a pair as “Ana / Luis”.")
        raise BadList(cause % {"text": excerpt(name)}, row)
    return members


def _check_length(row: int, text: str, most: int) -> None:
    if len(text) > most:
        cause = _("“%(text)s” is too long: the limit is %(most)s characters.")
        raise BadList(cause % {"text": excerpt(text), "most": most}, row)


def _seed(row: int, text: str) -> int | None:
    if text in _NO_SEED:
        return None
    seed = float(found[1].replace(",", ".")) if (found := _SEED.fullmatch(text)) else 0.0
    if seed.is_integer() and 1 <= seed <= MAX_ENTRANTS:
        return int(seed)
    cause = _("The seed must be a whole number from 1 to %(most)s, not “%(text)s”.")
    raise BadList(cause % {"text": excerpt(text), "most": MAX_ENTRANTS}, row)


def _check_repeats(entrants: list[Listed]) -> None:
    names: dict[str, int] = {}
    seeds: dict[int, int] = {}
    for each in entrants:
        if (other := names.setdefault(re.sub(" ?/ ?", "/", fold(each.name)), each.row)) != each.row:
            cause = _("“%(text)s” is already in row %(other)s.")
            raise BadList(cause % {"text": excerpt(each.name), "other": other}, each.row)
        if each.seed and (other := seeds.setdefault(each.seed, each.row)) != each.row:
            cause = _("Seed %(seed)s is already in row %(other)s.")
            raise BadList(cause % {"seed": each.seed, "other": other}, each.row)
