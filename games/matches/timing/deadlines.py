"""Sets the deadlines of a locked match, and has the site move when the turn is its own."""

import logging
from datetime import datetime, timedelta
from functools import partial

from celery import current_app
from django.conf import settings
from django.db import transaction

from games.matches.models import Match, Seat

logger = logging.getLogger(__name__)

#: For a table that people arranged: with nobody at it while it is open, and for its players once it is full.
TABLE_WAIT = timedelta(minutes=30)
#: For the players of a table from the queue. At an arranged one, it is how long a `ready` holds.
READY_WAIT = timedelta(minutes=1)
SCORE_SHEET_TIME = timedelta(seconds=10)
LOST_TASK_WAIT = timedelta(seconds=4)


def start_turn(match: Match, now: datetime) -> None:
    seat = match.seat_to_move
    assert seat
    match.turn_ends_at = now + timedelta(seconds=match.turn_seconds)
    if match.start_version < match.hand_version == match.version:
        match.turn_ends_at += SCORE_SHEET_TIME
    if seat.played_by_site:
        queue_site_turn(match, now, delay=settings.BOT_DELAY if seat.bot else 0)
    else:
        match.due_at = match.turn_ends_at + timedelta(seconds=seat.reserve_left)


def move_changes_seat(match: Match, seat: Seat, now: datetime) -> bool:
    """Whether a move now spends some reserve, or ends a run of timeouts."""
    return bool(seat.timeouts) or reserve_after_turn(match, seat, now) != seat.reserve_left


def reserve_after_turn(match: Match, seat: Seat, now: datetime) -> float:
    assert match.turn_ends_at
    overtime = max((now - match.turn_ends_at).total_seconds(), 0)
    return max(seat.reserve_left - overtime, 0)


def queue_site_turn(match: Match, now: datetime, *, delay: float) -> None:
    """The due time is for the sweep, which queues the task again if it gets lost."""
    match.due_at = now + timedelta(seconds=delay) + LOST_TASK_WAIT
    transaction.on_commit(partial(_send_task, match.id, match.version, delay))


def _send_task(match_id: str, version: int, delay: float) -> None:
    try:
        current_app.send_task(
            "games.matches.tasks.play_site_turn",
            (match_id, version),
            countdown=delay or None,
            ignore_result=True,
        )
    except Exception as error:
        logger.warning("Could not queue a turn of match %s: %r", match_id, error)
