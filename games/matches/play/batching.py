"""The quick way for most moves: a person's, made in time, that passes the turn to a person.

Such moves take no lock, and those that arrive together share one read and one commit. Any other is left
untouched for `play.make_move`, which also gives every refusal.
"""

import asyncio
import contextvars
import logging
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db import Error, connection
from django.utils import timezone

from games.matches.models import Match, Move
from games.matches.output.publishing import publish
from games.matches.play import moves as play
from games.matches.play import store
from games.matches.timing import deadlines, downtime
from games.rules.game import Event

logger = logging.getLogger(__name__)

MOVES_AT_A_TIME = 64
#: Much of the cost of a batch is fixed, so a busy process does better to wait for a few.
SECONDS_BETWEEN_BATCHES = 0.01
#: Also the longest that a table may go on showing a player's old name.
SECONDS_TO_REMEMBER = 60

#: A move, whose `match` is as it left it, and its events.
Outcome = tuple[Move, Sequence[Event]]


@dataclass(frozen=True, slots=True, eq=False)
class Attempt:
    match_id: str
    user_id: int | None
    version: int
    move: object


def make_moves(attempts: Sequence[Attempt], known: Sequence[Match] = ()) -> dict[Attempt, Outcome]:
    """Commit the ordinary ones, at most one a match. The caller then publishes them.

    `known` matches are read only if they prove out of date, as every one is after an outage's credit.
    """
    downtime.follow_clock()
    matches = {match.id: match for match in known}
    if unknown := {attempt.match_id for attempt in attempts} - matches.keys():
        matches |= store.read_matches(unknown)
    played, now = {}, timezone.now()
    for attempt in attempts:
        # Whatever goes wrong here will go wrong again under the lock, where it harms no other table.
        with suppress(Exception):
            if outcome := _play_if_ordinary(matches.pop(attempt.match_id), attempt, now):
                played[attempt] = outcome

    moves = [move for move, _events in played.values()]
    stored = store.store_moves(moves, up_since=now - downtime.MAX_SILENCE)
    made = {attempt: outcome for attempt, outcome in played.items() if attempt.match_id in stored}
    outdated = {match.id for match in known} - stored
    if again := [attempt for attempt in played if attempt.match_id in outdated]:
        made |= make_moves(again)
    return made


def _play_if_ordinary(match: Match, attempt: Attempt, now: datetime) -> Outcome | None:
    seat, parsed = play.admit(match, attempt.user_id, attempt.version, attempt.move)
    if deadlines.move_changes_seat(match, seat, now):
        return None
    outcome = play.advance(match, parsed, now)
    if (following := match.seat_to_move) is None or following.played_by_site:
        return None
    deadlines.start_turn(match, now)
    match.revision += 1
    return outcome


class Batches:
    """Hands a process's moves to one thread. A move that comes after a lull goes at once."""

    def __init__(self) -> None:
        # The thread keeps its connection, since taking one from the pool costs as much as a statement.
        self._thread = ThreadPoolExecutor(1, "moves")
        self._waiting: list[tuple[Attempt, asyncio.Future[Outcome | None]]] = []
        self._task: asyncio.Task[None] | None = None
        # Each match as this process's last move left it, which usually saves the next move its read.
        self._remembered: dict[str, Match] = {}
        self._forget_at = 0.0

    async def make(self, attempt: Attempt) -> bool:
        """Whether the move was ordinary, and so has been made."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((attempt, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work(), context=contextvars.Context())
        if (outcome := await answer) is None:
            return False
        # Here, because each message from the thread would hand the interpreter to this loop and back.
        move, events = outcome
        publish(move.match, events)
        self._remembered[move.match_id] = move.match  # only now, since the next move changes it
        return True

    async def _work(self) -> None:
        while batch := dict(self._waiting[:MOVES_AT_A_TIME]):
            del self._waiting[:MOVES_AT_A_TIME]
            began = time.monotonic()
            known = list(filter(None, map(self._recall, batch)))
            made = await asyncio.wrap_future(self._thread.submit(_make_or_leave, list(batch), known))
            for attempt, answer in batch.items():
                if not answer.cancelled():
                    answer.set_result(made.get(attempt))
            await asyncio.sleep(began + SECONDS_BETWEEN_BATCHES - time.monotonic())

    def _recall(self, attempt: Attempt) -> Match | None:
        if time.monotonic() > self._forget_at:
            self._remembered, self._forget_at = {}, time.monotonic() + SECONDS_TO_REMEMBER
        match = self._remembered.pop(attempt.match_id, None)
        return match if match and match.version == attempt.version else None


def _make_or_leave(attempts: list[Attempt], known: list[Match]) -> dict[Attempt, Outcome]:
    """Each move names its version, so trying it again under the lock is safe even if this did commit."""
    try:
        return make_moves(attempts, known)
    except Exception as error:
        logger.warning("A batch of moves failed: %r", error, exc_info=not isinstance(error, Error))
        connection.close()
        return {}


batches = Batches()
