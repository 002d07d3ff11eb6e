"""The quick way for most moves: a person's, made in time, that passes the turn to a person.

Such moves take no lock, and those that arrive together share one read and one commit. Any other is left
untouched for `play.make_move`, which also gives every refusal.
"""

import asyncio
import contextvars
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db import Error, connection
from django.utils import timezone

from games.matches import clocks, downtime, play, statements
from games.matches.models import Match, Move
from games.matches.publish import publish_on_commit
from games.rules.game import Event

logger = logging.getLogger(__name__)

MOVES_AT_A_TIME = 64


@dataclass(frozen=True, slots=True, eq=False)
class Attempt:
    match_id: str
    user_id: int | None
    version: int
    move: object


def make_moves(attempts: Sequence[Attempt]) -> set[Attempt]:
    """Make and publish the ordinary ones, at most one a match, and return them."""
    matches, now = statements.read_matches({attempt.match_id for attempt in attempts}), timezone.now()
    played = {}
    for attempt in attempts:
        # Whatever goes wrong here will go wrong again under the lock, where it harms no other table.
        with suppress(Exception):
            if outcome := _play_if_ordinary(matches.pop(attempt.match_id), attempt, now):
                played[attempt] = outcome

    moves = [move for move, _events in played.values()]
    stored = statements.store_moves(moves, up_since=now - downtime.LONGEST_SILENCE)
    for move, events in played.values():
        if move.match_id in stored:
            move.match.revision += 1
            publish_on_commit(move.match, events)
    return {attempt for attempt in played if attempt.match_id in stored}


def _play_if_ordinary(match: Match, attempt: Attempt, now: datetime) -> tuple[Move, Sequence[Event]] | None:
    seat, parsed = play.admit(match, attempt.user_id, attempt.version, attempt.move)
    if clocks.move_changes_seat(match, seat, now):
        return None
    outcome = play.advance(match, parsed, now)
    if (following := match.seat_to_move) is None or following.played_by_site:
        return None
    clocks.start_turn(match, now)
    return outcome


class Batches:
    """Hands a process's moves to one thread. None waits for company: a batch is what came during the last."""

    def __init__(self) -> None:
        # The thread keeps its connection, since taking one from the pool costs as much as a statement.
        self._thread = ThreadPoolExecutor(1, "moves")
        self._waiting: list[tuple[Attempt, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None

    async def make(self, attempt: Attempt) -> bool:
        """Whether the move was ordinary, and so has been made."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((attempt, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work(), context=contextvars.Context())
        return bool(await answer)

    async def _work(self) -> None:
        while batch := dict(self._waiting[:MOVES_AT_A_TIME]):
            del self._waiting[:MOVES_AT_A_TIME]
            made = await asyncio.wrap_future(self._thread.submit(_make_or_leave, list(batch)))
            for attempt, answer in batch.items():
                if not answer.cancelled():
                    answer.set_result(attempt in made)


def _make_or_leave(attempts: list[Attempt]) -> set[Attempt]:
    """Each move names its version, so trying it again under the lock is safe even if this did commit."""
    try:
        return make_moves(attempts)
    except Exception as error:
        logger.warning("A batch of moves failed: %r", error, exc_info=not isinstance(error, Error))
        connection.close()
        return set()


batches = Batches()
