"""Reading a match and storing a move. These are written by hand, since the ORM would triple a move's cost."""

import json
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models, transaction

from accounts.models import User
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
    WHERE {_MATCH.table}.id = %(id)s
"""
_UPDATE = f"""
    UPDATE {_MATCH.table}
    SET revision = revision + 1, version = %(version)s, hand_version = %(hand_version)s, state = %(state)s,
        turn_ends_at = %(turn_ends_at)s, due_at = %(due_at)s
    WHERE id = %(id)s AND revision = %(revision)s
        AND EXISTS (SELECT 1 FROM {Heartbeats._meta.db_table} WHERE web >= %(since)s AND sweep >= %(since)s)
"""
_INSERT = f"""
    INSERT INTO {Move._meta.db_table} (match_id, version, seat, move, auto, events, made_at)
    SELECT %(id)s, %(version)s, %(seat)s, %(move)s, %(auto)s, %(events)s, %(made_at)s
"""
_UPDATE_AND_INSERT = f"WITH updated AS ({_UPDATE} RETURNING 1) {_INSERT} FROM updated"


def read_match(match_id: str) -> Match | None:
    """A match with its seats and their users, all as of one moment."""
    with connection.cursor() as cursor:
        cursor.execute(_READ, {"id": match_id})
        rows = cursor.fetchall()
    if not rows:
        return None
    match = _MATCH.load(rows[0])
    seats = (_seat(row, match) for row in rows if row[_SEAT.start] is not None)
    match.seated = sorted(seats, key=lambda seat: seat.number)
    return match


def _seat(row: Sequence[Any], match: Match) -> Seat:
    seat = _SEAT.load(row)
    Seat.match.field.set_cached_value(seat, match)
    Seat.user.field.set_cached_value(seat, _USER.load(row) if seat.user_id else None)
    return seat


def store_move(match: Match, move: Move, *, up_since: datetime) -> bool:
    """Store a move and its match, unless the match was written since it was read or the site is down."""
    moment = connection.ops.adapt_datetimefield_value
    values = {
        "id": match.id,
        "revision": match.revision,
        "since": moment(up_since),
        "version": match.version,
        "hand_version": match.hand_version,
        "state": json.dumps(match.state),
        "turn_ends_at": moment(match.turn_ends_at),
        "due_at": moment(match.due_at),
        "seat": move.seat,
        "move": json.dumps(move.move),
        "auto": move.auto,
        "events": json.dumps(move.events),
        "made_at": moment(move.made_at),
    }
    if connection.vendor == "postgresql":
        stored = _writes(_UPDATE_AND_INSERT, values)
    else:
        with transaction.atomic():
            stored = _writes(_UPDATE, values) and _writes(_INSERT, values)
    match.revision += stored
    return stored


def _writes(statement: str, values: dict[str, Any]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return bool(cursor.rowcount)
