"""Reading matches and storing moves, written by hand: the ORM would take most of a move's time."""

from bisect import insort
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, models, transaction

from accounts.models import User
from common.types import Json
from games.matches.models import Heartbeats, Match, Move, Seat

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


_NO_TIME_OWED = f"""EXISTS (
    SELECT 1 FROM {Heartbeats._meta.db_table}
    WHERE (web >= %(since)s AND sweep >= %(since)s) OR credited_until >= %(since)s
)"""
_INSERT_MOVE = f"INSERT INTO {Move._meta.db_table} (match_id, version, seat, move, auto, events, made_at)"

_STORE_ON_POSTGRESQL = f"""
    WITH updated AS (
        UPDATE {_MATCH.table} AS stored
        SET revision = made.revision, version = made.version, hand_version = made.hand_version,
            state = made.state, turn_ends_at = made.turn_ends_at, due_at = made.due_at
        FROM jsonb_to_recordset(%(rows)s) AS made (
            id text, revision int, version int, hand_version int, state jsonb, turn_ends_at timestamptz,
            due_at timestamptz, seat int, move jsonb, events jsonb, made_at timestamptz
        )
        WHERE stored.id = made.id AND stored.revision = made.revision - 1 AND {_NO_TIME_OWED}
            AND stored.id = ANY (ARRAY (
                SELECT id FROM {_MATCH.table} WHERE id = ANY (%(ids)s) FOR NO KEY UPDATE SKIP LOCKED
            ))
        RETURNING made.*
    )
    {_INSERT_MOVE} SELECT id, version, seat, move, false, events, made_at FROM updated RETURNING match_id
"""
_UPDATE_ON_SQLITE = f"""
    UPDATE {_MATCH.table}
    SET revision = %(revision)s, version = %(version)s, hand_version = %(hand_version)s, state = %(state)s,
        turn_ends_at = %(turn_ends_at)s, due_at = %(due_at)s
    WHERE id = %(id)s AND revision = %(revision)s - 1 AND {_NO_TIME_OWED}
"""
_INSERT_ON_SQLITE = f"""
    {_INSERT_MOVE} VALUES (%(id)s, %(version)s, %(seat)s, %(move)s, false, %(events)s, %(made_at)s)
"""


def store_moves(moves: Sequence[Move], *, up_since: datetime) -> set[str]:
    """Commit people's moves together, each with its match, and name the matches that were stored.

    A match is left out if it is locked or was written since it was read. All are if an outage is uncredited.
    """
    store = _store_on_postgresql if connection.vendor == "postgresql" else _store_on_sqlite
    return store([_row(move, move.match) for move in moves], up_since) if moves else set()


def _row(move: Move, match: Match) -> Json:
    return {
        "id": match.id,
        "revision": match.revision,
        "version": match.version,
        "hand_version": match.hand_version,
        "state": match.state,
        "turn_ends_at": match.turn_ends_at,
        "due_at": match.due_at,
        "seat": move.seat,
        "move": move.move,
        "events": move.events,
        "made_at": move.made_at,
    }


def _store_on_postgresql(rows: list[Json], since: datetime) -> set[str]:
    values: Json = {"rows": orjson.dumps(rows).decode(), "ids": [row["id"] for row in rows], "since": since}
    with connection.cursor() as cursor:
        cursor.execute(_STORE_ON_POSTGRESQL, values)
        return {match_id for (match_id,) in cursor.fetchall()}


def _store_on_sqlite(rows: list[Json], since: datetime) -> set[str]:
    stored = set()
    with transaction.atomic(), connection.cursor() as cursor:
        for row in rows:
            values = {name: _for_sqlite(value) for name, value in (row | {"since": since}).items()}
            cursor.execute(_UPDATE_ON_SQLITE, values)
            if cursor.rowcount:
                cursor.execute(_INSERT_ON_SQLITE, values)
                stored.add(row["id"])
    return stored


def _for_sqlite(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return orjson.dumps(value).decode() if isinstance(value, dict | list) else value
