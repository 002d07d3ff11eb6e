"""Schedules the moves from a web process's sockets, so that those that come together are made together.

It remembers the matches of its last moves, which usually saves reading them. A table may then show a player's
old name for a minute.

An attempt whose row was busy or had changed is made again by itself, under the match's lock. An unexpected
error is logged, and fails that attempt alone.
"""

import asyncio
import contextvars
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import Error, connection

from common.sockets import in_thread
from games.matches.models import Match
from games.matches.play.changes import announce
from games.matches.play.decide import Attempt
from games.matches.play.moves import Outcome, make_alone, make_together

logger = logging.getLogger(__name__)

MOVES_AT_A_TIME = 64
#: Much of the cost of a batch is fixed, so a busy process does better to wait for a few.
SECONDS_BETWEEN_BATCHES = 0.01
ENOUGH_MOVES = 8
#: Also the longest that a table may go on showing a player's old name.
SECONDS_TO_REMEMBER = 60


class Batcher:
    """Hands a process's moves to one thread. A move that comes after a lull goes at once."""

    def __init__(self) -> None:
        # The thread keeps its connection, since taking one from the pool costs as much as a statement.
        self._thread = ThreadPoolExecutor(1, "moves")
        self._waiting: list[tuple[Attempt, asyncio.Future[Outcome | None]]] = []
        self._task: asyncio.Task[None] | None = None
        # Each match as this process's last move left it, which usually saves the next move its read.
        self._remembered: dict[str, Match] = {}
        self._forget_at = 0.0

    async def make(self, attempt: Attempt) -> None:
        """Returns once the move is committed and announced. Otherwise it raises."""
        answer: asyncio.Future[Outcome | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((attempt, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work(), context=contextvars.Context())
        outcome = await answer
        if outcome is None:
            await in_thread(make_alone, attempt)
        elif isinstance(outcome, Exception):
            raise outcome
        elif outcome.match.is_sites_turn and settings.REDIS_URL:
            await in_thread(announce, outcome.match, outcome.events)  # queueing may wait for Redis
        else:
            # Here, because each message from a thread would hand the interpreter to this loop and back.
            announce(outcome.match, outcome.events)
            self._remembered[attempt.match_id] = outcome.match

    async def _work(self) -> None:
        while batch := self._take_batch():
            began = time.monotonic()
            known = list(filter(None, map(self._recall, batch)))
            outcomes = await asyncio.wrap_future(self._thread.submit(_make_batch, list(batch), known))
            for attempt, answer in batch.items():
                if not answer.cancelled():
                    answer.set_result(outcomes.get(attempt))
            if len(self._waiting) < ENOUGH_MOVES:  # or else they go before these are announced
                await asyncio.sleep(began + SECONDS_BETWEEN_BATCHES - time.monotonic())

    def _take_batch(self) -> dict[Attempt, asyncio.Future[Outcome | None]]:
        """A long queue goes in halves, so that the loop announces one while the database stores the other."""
        size = min(max(len(self._waiting) // 2, 2 * ENOUGH_MOVES), MOVES_AT_A_TIME)
        batch, self._waiting = self._waiting[:size], self._waiting[size:]
        return dict(batch)

    def _recall(self, attempt: Attempt) -> Match | None:
        if time.monotonic() > self._forget_at:
            self._remembered, self._forget_at = {}, time.monotonic() + SECONDS_TO_REMEMBER
        match = self._remembered.pop(attempt.match_id, None)
        return match if match and match.version == attempt.version else None


def _make_batch(attempts: list[Attempt], known: list[Match]) -> dict[Attempt, Outcome]:
    """A match that was remembered wrongly is read for a second try, whose failure spoils nothing stored."""
    outcomes, guessed = _try_together(attempts, known), {match.id for match in known}
    again = [attempt for attempt in attempts if attempt.match_id in guessed and attempt not in outcomes]
    return outcomes | _try_together(again, []) if again else outcomes


def _try_together(attempts: list[Attempt], known: list[Match]) -> dict[Attempt, Outcome]:
    """If it fails, each goes alone. A move names its version, so that is safe even if this did commit."""
    try:
        return make_together(attempts, known)
    except Exception as error:
        logger.warning("A batch of moves failed: %r", error, exc_info=not isinstance(error, Error))
        connection.close()
        return {}


batcher = Batcher()
