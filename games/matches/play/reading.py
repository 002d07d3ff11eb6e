"""Reads matches in one statement, written by hand: the ORM would take most of a move's time."""

from bisect import insort
from collections.abc import Collection, Sequence
from typing import Any

from accounts.models import User
from common.queries import Columns, fetch_among
from games.matches.models import Heartbeats, Match, Seat

_MATCH = Columns(Match)
_SEAT = Columns(Seat, after=_MATCH)
_USER = Columns(
    User, "id", "username", "display_name", "is_guest", "is_bot", "is_sample", "is_deleted", after=_SEAT
)
_BEATS = Columns(Heartbeats, "id", "downtime", after=_USER)

_READ = f"""
    SELECT {_MATCH}, {_SEAT}, {_USER}, {_BEATS}
    FROM {_MATCH.table}
    LEFT JOIN {_BEATS.table} ON {_BEATS.table}.id = 1
    LEFT JOIN {_SEAT.table} ON {_SEAT.table}.match_id = {_MATCH.table}.id
    LEFT JOIN {_USER.table} ON {_USER.table}.id = {_SEAT.table}.user_id
    WHERE {_MATCH.table}.id IN
"""


def read_matches(ids: Collection[str]) -> dict[str, Match]:
    """Those that exist, with their seats and users and any downtime that they are owed, as of one moment."""
    matches: dict[str, Match] = {}
    for row in fetch_among(_READ, ids):
        if (match := matches.get(row[_MATCH.start])) is None:
            match = matches[row[_MATCH.start]] = _MATCH.load(row)
            match.seated = []
            if not match.is_live and row[_BEATS.start]:
                match.take_credit(_BEATS.load(row).downtime)
        if row[_SEAT.start] is not None:
            insort(match.seated, _seat(row), key=lambda seat: seat.number)
    for match in matches.values():
        if not match.is_live:
            match.calls_made = match.calls
    return matches


def _seat(row: Sequence[Any]) -> Seat:
    seat = _SEAT.load(row)
    Seat.user.field.set_cached_value(seat, _USER.load(row) if seat.user_id else None)
    return seat
