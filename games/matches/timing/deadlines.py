"""How long a match waits for what. These set its deadlines, and play/timeouts.py acts on them."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet

from games.matches.models import Match

#: For a table that people arranged: with nobody at it while it is open, and for its players once it is full.
TABLE_WAIT = timedelta(minutes=30)
#: For the players of a table from the queue. At an arranged one, it is how long a `ready` holds.
READY_WAIT = timedelta(minutes=1)
SCORE_SHEET_TIME = timedelta(seconds=10)
#: After this the sweep takes the task of a bot's turn for lost, and queues it again.
LOST_TASK_WAIT = timedelta(seconds=4)


def start_turn(match: Match, now: datetime) -> None:
    seat = match.seat_to_move
    assert seat
    after_a_hand = match.start_version < match.hand_version == match.version
    begins = now + SCORE_SHEET_TIME if after_a_hand else now
    countdown = match.clock.start_turn(begins, reserve_left=seat.reserve_left)
    match.turn_ends_at = countdown.turn_ends_at
    if seat.played_by_site:
        match.due_at = now + timedelta(seconds=site_delay(match)) + LOST_TASK_WAIT
    else:
        match.due_at = countdown.runs_out_at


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
