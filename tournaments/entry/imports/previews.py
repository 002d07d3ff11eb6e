"""A list between its upload and its import, with what its organiser has changed.

It may hold phone numbers and the like, so it is kept briefly, and never in the database.
An organiser has one for each tournament, and a new list takes its place.
"""

from collections import abc
from dataclasses import dataclass, field, replace

from django.core.cache import cache
from django.utils.crypto import get_random_string

from accounts.models import User
from tournaments.entry.imports.guessing import Guess, guess
from tournaments.entry.imports.mapping import Doubt, Mapping, Role
from tournaments.entry.imports.sheet import Grid, SheetRow
from tournaments.models import Tournament

KEPT_SECONDS = 3600


@dataclass(slots=True)
class Preview:
    grid: Grid
    guess: Guess
    mapping: Mapping
    #: The keys of the questions to which the organiser said that all is well.
    answered: set[str] = field(default_factory=set)
    #: By row and name as read, the season's spelling that the organiser took in its place.
    respelt: dict[tuple[int, str], str] = field(default_factory=dict)
    #: Tells this list from an earlier one, whose page may still be open.
    token: str = field(default_factory=lambda: get_random_string(16))

    def cell(self, row: SheetRow, column: int) -> str:
        return self.mapping.edits.get((row.number, column), row.cells[column])

    def used_columns(self) -> list[int]:
        return [column for column, role in enumerate(self.mapping.roles) if role != Role.IGNORE]

    def set_roles(self, roles: abc.Mapping[int, Role], *, two_rows: bool) -> None:
        chosen = tuple(roles.get(column, role) for column, role in enumerate(self.mapping.roles))
        self.mapping = replace(self.mapping, roles=chosen, two_rows=two_rows)

    def drop(self, row: SheetRow) -> None:
        self.mapping = replace(self.mapping, dropped=self.mapping.dropped | {row.number})

    def bring_back(self, row: SheetRow) -> None:
        self.mapping = replace(self.mapping, dropped=self.mapping.dropped - {row.number})

    def edit(self, row: SheetRow, cells: abc.Mapping[int, str]) -> None:
        new = {(row.number, column): text for column, text in cells.items() if text != self.cell(row, column)}
        self.mapping = replace(self.mapping, edits={**self.mapping.edits, **new})

    def doubts_of_the_guess(self) -> list[Doubt]:
        """Changing what was guessed answers the doubt about it."""
        return [doubt for doubt in self.guess.doubts if self._is_as_guessed(doubt)]

    def _is_as_guessed(self, doubt: Doubt) -> bool:
        now, guessed = self.mapping, self.guess.mapping
        if doubt.row is not None:
            return doubt.row not in now.dropped ^ guessed.dropped
        if doubt.column is not None:
            return now.roles[doubt.column] == guessed.roles[doubt.column]
        return now.two_rows == guessed.two_rows


def begin(tournament: Tournament, by: User, grid: Grid) -> Preview:
    guessed = guess(grid, pairs=tournament.entrant_size > 1)
    keep(tournament, by, preview := Preview(grid, guessed, guessed.mapping))
    return preview


def keep(tournament: Tournament, by: User, preview: Preview) -> None:
    cache.set(_key(tournament, by), preview, KEPT_SECONDS)


def kept(tournament: Tournament, by: User) -> Preview | None:
    preview: Preview | None = cache.get(_key(tournament, by))
    return preview


def discard(tournament: Tournament, by: User) -> None:
    cache.delete(_key(tournament, by))


def _key(tournament: Tournament, by: User) -> str:
    return f"import:{tournament.pk}:{by.pk}"
