"""How long a match waits for what. These set its deadlines, and play/timeouts.py acts on them."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet

from games.matches.models import Clock, Match, Pace

#: For a table that people arranged: with nobody at it while it is open, and for its players once it is full.
TABLE_WAIT = timedelta(minutes=30)
#: For the players of a table from the queue. At an arranged one, it is how long a `ready` holds.
READY_WAIT = timedelta(minutes=1)
#: For an open table that is slow or untimed, from the last time that anyone came or went.
OPEN_FOR = timedelta(days=7)
#: For a move or a `ready` in an untimed match, which is then called off.
IDLE_FOR = timedelta(days=30)
#: How long before a slow turn ends its player is reminded. Even the shorter outlasts a night by hours.
WARNING, WARNING_IN_A_DAY = timedelta(days=1), timedelta(hours=14)
SCORE_SHEET_TIME = timedelta(seconds=10)
#: After this the sweep takes the task of a bot's turn for lost, and queues it again.
LOST_TASK_WAIT = timedelta(seconds=4)


def wait_for_players(match: Match, now: datetime) -> None:
    """At an open table."""
    match.due_at, match.turn_ends_at = now + (TABLE_WAIT if match.is_live else OPEN_FOR), None


def wait_for_ready(match: Match, now: datetime) -> None:
    """At a table that has just filled."""
    if match.is_live:
        match.due_at = now + (TABLE_WAIT if match.is_arranged else READY_WAIT)
    else:
        _wait_for_days(match, now)


def start_turn(match: Match, now: datetime) -> None:
    seat, clock = match.seat_to_move, match.clock
    assert seat
    if isinstance(clock, Clock):
        after_a_hand = match.start_version < match.hand_version == match.version
        begins = now + SCORE_SHEET_TIME if after_a_hand else now
        countdown = clock.start_turn(begins, reserve_left=seat.reserve_left)
        match.turn_ends_at, match.due_at = countdown.turn_ends_at, countdown.runs_out_at
    else:
        _wait_for_days(match, now)
    if seat.played_by_site:
        match.due_at = now + timedelta(seconds=site_delay(match)) + LOST_TASK_WAIT


def _wait_for_days(match: Match, now: datetime) -> None:
    if match.pace == Pace.SLOW:
        turn = timedelta(seconds=match.turn_seconds)
        match.turn_ends_at = now + turn
        match.due_at = match.turn_ends_at - (WARNING if turn > WARNING else WARNING_IN_A_DAY)
    else:
        match.due_at = now + IDLE_FOR


def postpone(matches: QuerySet[Match], by: timedelta) -> None:
    """Store later deadlines for locked matches. Their sockets hear of it from the watchdog."""
    matches.update(
        due_at=F("due_at") + by,
        turn_ends_at=F("turn_ends_at") + by,
        ends_at=F("ends_at") + by,
        revision=F("revision") + 1,
    )


def site_delay(match: Match) -> float:
    """A bot pauses, so that people can follow it. The move for someone who left is made at once."""
    return settings.BOT_DELAY if match.seat_to_move and match.seat_to_move.bot else 0
