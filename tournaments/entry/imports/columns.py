"""Guessing each column's role, from its title and from what is under it."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.entry.imports import cells
from tournaments.entry.imports.headers import Heading
from tournaments.entry.imports.mapping import Doubt, Role

_SAMPLE = 40


@dataclass(slots=True)
class Column:
    index: int
    title: str
    heading: Heading
    #: Its cells below the header, empty ones too.
    values: list[str]
    role: Role = Role.IGNORE
    #: The role is no more than likely, so the organiser is asked.
    unsure: bool = False

    def mostly(self, test: Callable[[str], object]) -> bool:
        sample = [value for value in self.values if value][:_SAMPLE]
        return sum(bool(test(value)) for value in sample) > len(sample) / 2

    @property
    def has_words(self) -> bool:
        return self.mostly(cells.is_wording)

    @property
    def varies(self) -> bool:
        """As names do, and clubs don't."""
        filled = [value for value in self.values if value]
        return len(set(filled)) > 0.75 * len(filled)

    @property
    def goes_in_twos(self) -> bool:
        """Each value marks two rows: it is repeated, or its cell spans both."""
        firsts, seconds = self.values[::2], self.values[1::2]
        if len(firsts) != len(seconds) or not all(firsts) or len(set(firsts)) < max(2, len(firsts)):
            return False
        return all(second in ("", first) for first, second in zip(firsts, seconds, strict=True))

    def take(self, role: Role, *, unsure: bool = False) -> None:
        self.role, self.unsure = role, unsure

    def doubt(self) -> Doubt:
        if self.role == Role.IGNORE:
            text = _("“%(title)s” is left out, but may be needed. Check what it holds.")
        else:
            text = _("“%(title)s” was taken for “%(role)s”. Check what it holds.")
        return Doubt(text % {"title": self.title, "role": self.role.label}, column=self.index)


def assign_roles(columns: list[Column], *, pairs: bool) -> None:
    _by_titles(columns)
    if (partner := with_role(columns, Role.PARTNER)) and partner.heading.role == Role.NAME and not pairs:
        partner.unsure = True  # two lists side by side, perhaps
    _by_content(columns, pairs)
    _settle_team(columns, pairs)
    _settle_surnames(columns)


def with_role(columns: list[Column], role: Role) -> Column | None:
    return next((column for column in columns if column.role == role), None)


def _by_titles(columns: list[Column]) -> None:
    titled = [column for column in columns if column.heading.role not in (None, Role.IGNORE)]
    # "Pareja" over 1, 2 and 3 names nobody.
    titled = [column for column in titled if column.has_words or _needs_no_words(column)]
    for column in sorted(titled, key=lambda each: (not each.heading.sure, not each.heading.numbered)):
        heading = column.heading
        assert heading.role
        rival = with_role(columns, heading.role)
        if "3" in heading.senses:
            column.unsure = column.has_words
        elif not rival or heading.role == Role.SURNAME:
            # "Segundo nombre" may be a middle name.
            middle = heading.role == Role.PARTNER and "segundo nombre" in column.title.lower()
            column.take(heading.role, unsure=middle or not heading.sure)
        elif heading.sure:
            _take_second(column, rival, columns)


def _needs_no_words(column: Column) -> bool:
    """A club may be called "1905", and a column may be left for the organiser to fill."""
    heading = column.heading
    if heading.role == Role.PARTNER:
        return not any(column.values)
    return heading.role == Role.SEED or (heading.role == Role.CLUB and heading.sure)


def _take_second(column: Column, rival: Column, columns: list[Column]) -> None:
    """Two titles say the same."""
    if rival.role != Role.NAME:
        column.unsure = any(column.values) and not column.heading.numbered
    elif rival.heading.numbered and not any(each.heading.role == Role.TEAM for each in columns):
        column.take(Role.TEAM, unsure=len(column.heading.senses) > 1 or column.values == rival.values)
    elif with_role(columns, Role.PARTNER):
        column.unsure = True
    else:
        column.take(Role.PARTNER, unsure=column.title != rival.title)


def _by_content(columns: list[Column], pairs: bool) -> None:
    """A column whose title is unknown is never used without asking."""
    unknown = [column for column in columns if column.heading.role is None and column.has_words]
    unknown.sort(key=lambda column: not column.varies)
    name, team = with_role(columns, Role.NAME), with_role(columns, Role.TEAM)
    if not name and unknown and (not team or _lacks_players(team, unknown, pairs)):
        if not team and pairs and len(unknown) > 2 and unknown[2].varies:
            unknown.pop(0).take(Role.TEAM, unsure=True)
        name = unknown.pop(0)
        name.take(Role.NAME, unsure=True)
    if not name or not unknown or with_role(columns, Role.PARTNER) or _holds_pairs(name, pairs):
        return
    other = unknown[0]
    full_names = other.varies and other.mostly(cells.is_full_name)
    given_only = not name.mostly(cells.is_full_name) and not with_role(columns, Role.SURNAME)
    if pairs and other.varies:
        other.take(Role.PARTNER, unsure=True)
    elif given_only and name.unsure and other.varies:
        other.take(Role.SURNAME, unsure=True)
    else:
        other.unsure = full_names


def _lacks_players(team: Column, unknown: list[Column], pairs: bool) -> bool:
    return not _holds_pairs(team, pairs) and (pairs or unknown[0].mostly(cells.is_full_name))


def _holds_pairs(column: Column, pairs: bool) -> bool:
    return column.mostly(lambda cell: len(cells.players_in(cell, pairs=pairs)) > 1)


def _settle_team(columns: list[Column], pairs: bool) -> None:
    """Beside one player, "Pareja" may be their partner, and "Equipo" their club."""
    name, team = with_role(columns, Role.NAME), with_role(columns, Role.TEAM)
    if not team or with_role(columns, Role.PARTNER):
        return
    if not name:
        team.role = Role.NAME
    elif _holds_pairs(name, pairs) or team.goes_in_twos:
        return
    elif "pair" in team.heading.senses and team.varies and not _holds_pairs(name, True):
        team.take(Role.PARTNER, unsure=True)
    elif not name.heading.numbered:
        is_club = not pairs and "team" in team.heading.senses and not with_role(columns, Role.CLUB)
        team.take(Role.CLUB if is_club else Role.TEAM, unsure=True)


def _settle_surnames(columns: list[Column]) -> None:
    """Whose each one is: as its title says, or else by where it stands."""
    name, partner = with_role(columns, Role.NAME), with_role(columns, Role.PARTNER)
    surnames = [column for column in columns if column.role == Role.SURNAME]
    if not name or not partner:
        return
    for column in surnames:
        senses = column.heading.senses
        if senses & {"partner", "pair"}:
            partners = True
        elif column.heading.numbered and partner.heading.numbered and len(surnames) <= 2:
            partners = "2" in senses
        elif surnames[0].index < name.index:
            partners = column.index > name.index
        else:
            partners = column.index > partner.index > name.index
        if partners:
            column.role = Role.PARTNER_SURNAME
