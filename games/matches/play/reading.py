"""Reads matches in one statement, written by hand: the ORM would take most of a move's time."""

from bisect import insort
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models

from accounts.models import User
from games.matches.models import Match, Seat

M = TypeVar("M", bound=models.Model)


class Columns(Generic[M]):
    """A model's stretch of a joined row. Fields that are left out are deferred, as with `only`."""

    def __init__(self, model: type[M], *only: str, after: "Columns[Any] | None" = None) -> None:
        self.model = model
        self.table = model._meta.db_table
        self.fields = [field for field in model._meta.concrete_fields if not only or field.name in only]
        self.names = [field.attname for field in self.fields]
        self.start: int = after.start + len(after.fields) if after else 0

    def __str__(self) -> str:
        return ", ".join(f'{self.table}."{field.column}"' for field in self.fields)

    def load(self, row: Sequence[Any]) -> M:
        values = list(row[self.start : self.start + len(self.fields)])
        for index, convert, column in self._converters:
            values[index] = convert(values[index], column, connection)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        columns = [field.get_col(self.table) for field in self.fields]
        return [
            (index, convert, column)
            for index, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        ]


_MATCH = Columns(Match)
_SEAT = Columns(Seat, after=_MATCH)
_USER = Columns(User, "id", "username", "is_guest", "is_bot", "is_sample", "is_deleted", after=_SEAT)

_READ = f"""
    SELECT {_MATCH}, {_SEAT}, {_USER}
    FROM {_MATCH.table}
    LEFT JOIN {_SEAT.table} ON {_SEAT.table}.match_id = {_MATCH.table}.id
    LEFT JOIN {_USER.table} ON {_USER.table}.id = {_SEAT.table}.user_id
    WHERE {_MATCH.table}.id IN
"""


def read_matches(ids: Collection[str]) -> dict[str, Match]:
    """Those that exist, with their seats and users, all as of one moment."""
    with connection.cursor() as cursor:
        cursor.execute(f"{_READ} ({', '.join(['%s'] * len(ids))})", list(ids))
        rows = cursor.fetchall()
    matches: dict[str, Match] = {}
    for row in rows:
        if (match := matches.get(row[_MATCH.start])) is None:
            match = matches[row[_MATCH.start]] = _MATCH.load(row)
            match.seated = []
        if row[_SEAT.start] is not None:
            insort(match.seated, _seat(row), key=lambda seat: seat.number)
    return matches


def _seat(row: Sequence[Any]) -> Seat:
    seat = _SEAT.load(row)
    Seat.user.field.set_cached_value(seat, _USER.load(row) if seat.user_id else None)
    return seat
