"""Where a move is stored. The statements are written by hand: the ORM would take most of a move's time."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import datetime
from typing import Any

import orjson
from django.db import connection, transaction

from common import rows
from common.types import Json
from games.matches.models import Heartbeats, Match, Move
from games.matches.play.decide import Change, MadeMove
from games.matches.play.finish import finish

_MATCH = Match._meta.db_table
_NO_TIME_OWED = f"""(%(since)s IS NULL OR EXISTS (
    SELECT 1 FROM {Heartbeats._meta.db_table}
    WHERE (web >= %(since)s AND sweep >= %(since)s) OR credited_until >= %(since)s
))"""
_INSERT_MOVE = f"""
    INSERT INTO {Move._meta.db_table} (match_id, version, seat, move, auto, forced, events, made_at)
"""

_STORE_ON_POSTGRESQL = f"""
    WITH updated AS (
        UPDATE {_MATCH} AS stored
        SET revision = made.revision, version = made.version, hand_version = made.hand_version,
            state = made.state, turn = made.turn, turn_ends_at = made.turn_ends_at, due_at = made.due_at
        FROM jsonb_to_recordset(%(rows)s) AS made (
            id text, revision int, version int, hand_version int, state jsonb, turn int,
            turn_ends_at timestamptz, due_at timestamptz,
            seat int, move jsonb, auto boolean, forced boolean, events jsonb, made_at timestamptz
        )
        WHERE stored.id = made.id AND stored.revision = made.revision - 1 AND {_NO_TIME_OWED}
            AND stored.id = ANY (ARRAY (
                SELECT id FROM {_MATCH} WHERE id = ANY (%(ids)s) FOR NO KEY UPDATE SKIP LOCKED
            ))
        RETURNING made.*
    )
    {_INSERT_MOVE} SELECT id, version, seat, move, auto, forced, events, made_at FROM updated
    RETURNING match_id
"""
_UPDATE_ON_SQLITE = f"""
    UPDATE {_MATCH}
    SET revision = %(revision)s, version = %(version)s, hand_version = %(hand_version)s, state = %(state)s,
        turn = %(turn)s, turn_ends_at = %(turn_ends_at)s, due_at = %(due_at)s
    WHERE id = %(id)s AND revision = %(revision)s - 1 AND {_NO_TIME_OWED}
"""
_INSERT_ON_SQLITE = f"""
    {_INSERT_MOVE}
    VALUES (%(id)s, %(version)s, %(seat)s, %(move)s, %(auto)s, %(forced)s, %(events)s, %(made_at)s)
"""


def commit(changes: Sequence[Change], *, up_since: datetime | None = None) -> list[Change]:
    """The one writer of moves. It stores them together, at most one a match, and returns those stored.

    A change is left out if another connection has its match locked, or if that was written since it was
    read. All are if an outage after `up_since` awaits its credit.
    """
    if not changes:
        return []
    on_postgresql = connection.vendor == "postgresql"
    one_statement = on_postgresql and not any(change.seat or change.ending for change in changes)
    with nullcontext() if one_statement else transaction.atomic(savepoint=False):
        store = _store_on_postgresql if on_postgresql else _store_on_sqlite
        match_ids = store([_row(change.match, change.move) for change in changes], up_since)
        stored = [change for change in changes if change.match.id in match_ids]
        for change in stored:
            if change.seat:
                change.seat.save(update_fields=["reserve_left", "timeouts", "left", "left_at"])
            if not change.match.is_live:
                rows.update([change.match], "credited")
            if change.ending:
                move = change.move
                finish(
                    change.match,
                    change.ending,
                    move.made_at,
                    mover=None if move.auto or move.forced else move.seat,
                )
                change.match.save(force_update=True)
    return stored


def _row(match: Match, move: MadeMove) -> Json:
    return {
        "id": match.id,
        "revision": match.revision,
        "version": match.version,
        "hand_version": match.hand_version,
        "state": match.state,
        "turn": match.turn,
        "turn_ends_at": match.turn_ends_at,
        "due_at": match.due_at,
        "seat": move.seat,
        "move": move.move,
        "auto": move.auto,
        "forced": move.forced,
        "events": move.events,
        "made_at": move.made_at,
    }


def _store_on_postgresql(made: list[Json], since: datetime | None) -> set[str]:
    values: Json = {"rows": orjson.dumps(made).decode(), "ids": [row["id"] for row in made], "since": since}
    with connection.cursor() as cursor:
        cursor.execute(_STORE_ON_POSTGRESQL, values)
        return {match_id for (match_id,) in cursor.fetchall()}


def _store_on_sqlite(made: list[Json], since: datetime | None) -> set[str]:
    stored = set()
    with connection.cursor() as cursor:
        for row in made:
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
