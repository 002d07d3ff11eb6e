"""A grid and its mapping to entrants, with what is wrong or doubtful in each row."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from accounts.names import fold
from tournaments.entry.imports import cells
from tournaments.entry.imports.mapping import Doubt, Mapping, Problem, Role
from tournaments.entry.imports.sheet import MAX_CELL, Grid, SheetRow, excerpt, tidy, value_of
from tournaments.entry.names import MAX_CLUB_NAME, MAX_ENTRANT_NAME, MAX_PERSON_NAME
from tournaments.formats.snapshot import MAX_ENTRANTS

# Three decimals are refused, since "1.000" is a thousand in Spain.
_SEED = re.compile(r"#? ?\+?(\d+(?![.,]\d{3}$)(?:[.,]\d*)?(?:[eE][-+]?\d+)?)[ºª°]?")
_BLANKS = ("", "-", "\u2013", "—")
_REPEATABLE = (Role.SURNAME, Role.PARTNER_SURNAME, Role.IGNORE)
_PHONE_DIGITS = 9

Values = dict[Role, str]


@dataclass(frozen=True, slots=True)
class Listed:
    row: int
    name: str
    members: tuple[str, ...]
    seed: int | None = None
    club: str | None = None


@dataclass(frozen=True, slots=True)
class EntrantList:
    #: Without the rows that have a problem.
    entrants: list[Listed] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


class _BadRow(Exception):
    def __init__(self, cause: str, text: str = "", **details: object) -> None:
        super().__init__(cause % {"text": excerpt(text), **details})


def entrants_of(grid: Grid, mapping: Mapping, *, pairs: bool) -> EntrantList:
    rows = [_edited(row, mapping) for row in grid if row.number not in mapping.dropped]
    size = 2 if mapping.two_rows else 1
    if problem := _problem_of_the_whole(rows, mapping.roles, size):
        return EntrantList(problems=[problem])
    # From the whole grid, so that dropping the first row doesn't put the numbers back in the names.
    counted = {
        column
        for column, role in enumerate(mapping.roles)
        if role == Role.NAME and cells.counts(row.cells[column] for row in grid)
    }
    found, seen = EntrantList(), _Seen()
    for start in range(0, len(rows), size):
        number = rows[start].number
        try:
            values = [_values(row, mapping.roles, counted) for row in rows[start : start + size]]
            entrant = _entrant(number, values, pairs)
            seen.check(entrant)
        except _BadRow as error:
            found.problems.append(Problem(str(error), number))
        else:
            found.entrants.append(entrant)
            found.doubts.extend(
                Doubt(text, number) for text in (*_doubts(entrant, values, pairs), *seen.add(entrant))
            )
    return found


def _edited(row: SheetRow, mapping: Mapping) -> SheetRow:
    if not mapping.edits:
        return row
    edits = {at: mapping.edits.get((row.number, at)) for at in range(len(row.cells))}
    typed = {at: tidy(text)[:MAX_CELL] for at, text in edits.items() if text is not None}
    texts = [typed.get(at, cell) for at, cell in enumerate(row.cells)]
    return replace(row, cells=texts, spoiled=row.spoiled.difference(typed))


def _problem_of_the_whole(rows: Grid, roles: tuple[Role, ...], size: int) -> Problem | None:
    if not rows:
        return Problem(_("The list has no entrants."))
    if Role.NAME not in roles and Role.TEAM not in roles:
        return Problem(_("No column holds the names. Choose the one that does."))
    if role := next((role for role in roles if role not in _REPEATABLE and roles.count(role) > 1), None):
        return Problem(_("Only one column can be “%(role)s”.") % {"role": role.label})
    if len(rows) > MAX_ENTRANTS * size:
        cause = _("A list can have at most %(most)s entrants.") % {"most": MAX_ENTRANTS}
        return Problem(cause, rows[MAX_ENTRANTS * size].number)
    return None


def _values(row: SheetRow, roles: tuple[Role, ...], counted: set[int]) -> Values:
    values = dict.fromkeys(Role, "")
    for column, (role, cell) in enumerate(zip(roles, row.cells, strict=False)):
        if role == Role.IGNORE or cell in _BLANKS:
            continue
        if column in row.spoiled:
            raise _BadRow(
                _("The spreadsheet has made “%(text)s” of a cell. Format it as text, and type it again."),
                cell,
            )
        if any(unicodedata.category(letter) in ("Cc", "Cs") or letter == "\ufffd" for letter in cell):
            raise _BadRow(
                _("“%(text)s” has a character that can't be read. Type it again, or save as CSV UTF-8."), cell
            )
        value = value_of(cell) if role == Role.SEED else _wording(cell, role, column in counted)
        values[role] = f"{values[role]} {value}".strip()
    return values


def _wording(cell: str, role: Role, counted: bool) -> str:
    if role in (Role.TEAM, Role.CLUB):
        text = cells.without_contacts(value_of(cell))
    else:
        text = cells.name_in(cell, counted=counted)
    only_contact = cells.has_contact(cell) and not any(map(str.isalpha, text))
    if only_contact or cells.has_contact(text) or sum(map(str.isdigit, text)) >= _PHONE_DIGITS:
        raise _BadRow(_("A phone number or a mail address can't be a name or a club."))
    return text


def _entrant(row: int, parts: list[Values], pairs: bool) -> Listed:
    """From the values of its row, or of its two rows."""
    people = [(Role.NAME, Role.SURNAME), (Role.PARTNER, Role.PARTNER_SURNAME)]
    players = [
        name for part in parts for one, other in people if (name := f"{part[one]} {part[other]}".strip())
    ]
    if len({part[Role.TEAM] for part in parts} - {""}) > 1:
        raise _BadRow(_("This row and the next were taken for one pair, but they name two."))
    team, club, seed = (
        next((part[role] for part in parts if part[role]), "") for role in (Role.TEAM, Role.CLUB, Role.SEED)
    )
    if not team and len(players) == 1:
        team, players[0] = cells.team_and_players(players[0], pairs=pairs)
    if not team and not players:
        raise _BadRow(_("The name is missing."))
    # A pair's own name may be "Sota, Caballo y Rey".
    members = players or cells.players_in(team, pairs=False)
    if len(players) == 1:
        members = cells.players_in(players[0], pairs=pairs)
    if len(members) > 2 or not all(members):
        cause = _("“%(text)s” is neither one player nor a pair. Write a pair as “Ana / Luis”.")
        raise _BadRow(cause, " / ".join(players) or team)
    as_written = len(players) == 1 and "/" in players[0]
    name = team or (players[0] if as_written else " / ".join(members))
    for member in members:
        _check_length(member, MAX_PERSON_NAME)
    if name != " / ".join(members):
        _check_length(name, MAX_ENTRANT_NAME)
    _check_length(club, MAX_CLUB_NAME)
    return Listed(row, name, tuple(members), _seed(seed), club or None)


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise _BadRow(_("“%(text)s” is too long: the limit is %(most)s characters."), text, most=most)


def _seed(text: str) -> int | None:
    if text in _BLANKS:
        return None
    seed = float(found[1].replace(",", ".")) if (found := _SEED.fullmatch(text)) else 0.0
    if seed.is_integer() and 1 <= seed <= MAX_ENTRANTS:
        return int(seed)
    raise _BadRow(
        _("The seed must be a whole number from 1 to %(most)s, not “%(text)s”."), text, most=MAX_ENTRANTS
    )


def _doubts(entrant: Listed, parts: list[Values], pairs: bool) -> Iterator[str]:
    texts = (*entrant.members, entrant.name, entrant.club or "")
    if garbled := next(filter(cells.is_garbled, texts), None):
        text = _("“%(text)s” has odd symbols. Correct it, or save the file as CSV UTF-8.")
        yield text % {"text": excerpt(garbled)}
    in_one_cell = len(parts) == 1 and not parts[0][Role.PARTNER]
    parted = len(entrant.members) == 2 and in_one_cell and "/" not in "".join(parts[0].values())
    if any(cells.is_more_than_a_name(member, parted=parted) for member in entrant.members):
        yield _("“%(text)s” may be more than a name. Check it.") % {"text": excerpt(entrant.name)}
    if pairs and len(entrant.members) == 1:
        yield _("“%(text)s” has no partner.") % {"text": excerpt(entrant.name)}
    elif pairs and len(set(map(fold, entrant.members))) == 1:
        yield _("Both players are called “%(text)s”.") % {"text": excerpt(entrant.members[0])}


class _Seen:
    """The row in which each name, pair, seed and player first stood."""

    def __init__(self) -> None:
        self._entrants: dict[tuple[str, ...], int] = {}
        self._seeds: dict[int | None, int] = {}
        self._players: dict[str, int] = {}

    def check(self, entrant: Listed) -> None:
        for key in self._keys(entrant):
            if other := self._entrants.get(key):
                raise _BadRow(_("“%(text)s” is already in row %(other)s."), entrant.name, other=other)
        if entrant.seed and (other := self._seeds.get(entrant.seed)):
            raise _BadRow(_("Seed %(seed)s is already in row %(other)s."), seed=entrant.seed, other=other)

    def add(self, entrant: Listed) -> Iterator[str]:
        """Gives a doubt for each player who may be in two pairs."""
        self._entrants.update(dict.fromkeys(self._keys(entrant), entrant.row))
        self._seeds[entrant.seed] = entrant.row
        for member in entrant.members:
            if (other := self._players.setdefault(fold(member), entrant.row)) != entrant.row:
                text = _("“%(text)s” is also in row %(other)s. Are they two people?")
                yield text % {"text": excerpt(member), "other": other}

    @staticmethod
    def _keys(entrant: Listed) -> list[tuple[str, ...]]:
        name = (re.sub(" ?/ ?", "/", fold(entrant.name)),)
        return [name, tuple(sorted(map(fold, entrant.members)))] if len(entrant.members) > 1 else [name]
