"""Schedules the moves that the site makes, for bots and for people who left, in a worker.

A task only hands its turn over. The move is chosen during the bot's pause, and made with the others that are
due by then. A turn that is lost on the way is queued again by the sweep.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from queue import PriorityQueue

from django.conf import settings
from django.db import Error, close_old_connections
from django.utils import timezone

from common.background import claim
from common.refusals import Refusal
from games.bots.levels import is_instant
from games.matches.models import Match
from games.matches.play import bots, reading
from games.matches.play.bot_capacity import RankedLoad, effort_after
from games.matches.play.changes import announce
from games.matches.play.decide import Attempt, Change, Mover
from games.matches.play.moves import choose_move, make_alone, make_together
from games.matches.timing.deadlines import LOST_TASK_WAIT, site_delay

logger = logging.getLogger(__name__)

TURNS_AT_A_TIME = 64
#: Much of the cost of a batch is fixed, and nobody notices this much more of a pause.
SECONDS_BETWEEN_BATCHES = 0.1
#: While a move waited, the match may have gone or moved on, or the seat's owner come back.
OVERTAKEN = ("not_found", "stale", "not_your_turn")

#: A match's id and version.
Key = tuple[str, int]


@dataclass(order=True)
class Turn:
    """Ranked ones sort first, and then the soonest due. Its times are by `time.monotonic`."""

    #: These sort last: their bots never think less, and nobody's clock is running.
    shared_deal: bool
    casual: bool
    due: float
    match: Match = field(compare=False)
    read_at: float = field(compare=False)

    @property
    def key(self) -> Key:
        return self.match.id, self.match.version


class SiteTurns:
    """A turn goes through `take`, `read_new`, `think_next` if its bot needs time, and `make_due`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._news = threading.Event()
        # All that are on their way, since the sweep can't tell a slow turn from a lost one.
        self._held: set[Key] = set()
        self._new: list[Key] = []
        self._to_think: PriorityQueue[Turn] = PriorityQueue()
        self._chosen: dict[Attempt, Turn] = {}
        self._ranked_load = RankedLoad()

    @property
    def waiting_to_think(self) -> int:
        return self._to_think.qsize()

    def take(self, match_id: str, version: int) -> None:
        """Never waits, and a repeat does nothing."""
        with self._lock:
            if (key := (match_id, version)) not in self._held:
                self._held.add(key)
                self._new.append(key)
                self._news.set()

    def read_new(self) -> None:
        with self._lock:
            keys, self._new = self._new[:TURNS_AT_A_TIME], self._new[TURNS_AT_A_TIME:]
        dropped = set(keys)
        try:
            for match in reading.read_matches([each for each, _ in keys]).values() if keys else ():
                if match.is_sites_turn and (match.id, match.version) in dropped:
                    with _logging_errors():
                        self._begin(match)
                        dropped.remove((match.id, match.version))
        finally:
            self._held.difference_update(dropped)

    def think_next(self) -> None:
        """Waits for a turn that needs thought. The longer that has waited the less it gets, unless ranked."""
        turn = self._to_think.get()
        match, began, chosen = turn.match, time.monotonic(), False
        try:
            # Another worker may have been given it too.
            with claim(f"turn:{match.id}:{match.version}", seconds=bots.SECONDS_TO_THINK) as claimed:
                if claimed:
                    self._choose(turn, effort=1 if match.ranked else effort_after(began - turn.read_at))
                    chosen = True
        finally:
            if not chosen:
                self._held.discard(turn.key)
        if match.ranked:
            self._ranked_load.add(time.monotonic() - began)

    def make_due(self, alone: Callable[[Attempt], object]) -> None:
        """`alone` is given each move that would keep the others waiting."""
        with self._lock:
            now = time.monotonic()
            due = [attempt for attempt, turn in self._chosen.items() if turn.due <= now]
            turns = {attempt: self._chosen.pop(attempt) for attempt in due[:TURNS_AT_A_TIME]}
        if not turns:
            return
        try:
            outcomes = make_together(list(turns), [turn.match for turn in turns.values()])
        finally:
            self._held.difference_update([turn.key for turn in turns.values()])
        for attempt in turns:
            if isinstance(change := outcomes.get(attempt), Change):
                announce(change.match, change.events)
            else:
                alone(attempt)

    def wait_for_work(self) -> None:
        with self._lock:
            self._news.clear()
            soonest = 0 if self._new else min((turn.due for turn in self._chosen.values()), default=None)
        self._news.wait(None if soonest is None else soonest - time.monotonic())

    def _begin(self, match: Match) -> None:
        assert match.due_at
        assert match.seat_to_move
        now, level = time.monotonic(), match.seat_to_move.bot
        pause_left = (match.due_at - LOST_TASK_WAIT - timezone.now()).total_seconds()
        due = now + min(pause_left, site_delay(match))
        turn = Turn(match.shared_deal, not match.ranked, due, match, now)
        if level and not is_instant(match.game, level):
            self._to_think.put(turn)
        else:
            self._choose(turn)

    def _choose(self, turn: Turn, *, effort: float = 1) -> None:
        attempt = Attempt(*turn.key, choose_move(turn.match, effort=effort), by=Mover.SITE)
        with self._lock:
            self._chosen[attempt] = turn
            self._news.set()


def make_unless_overtaken(attempt: Attempt) -> None:
    try:
        make_alone(attempt)
    except Refusal as refusal:
        if refusal.code not in OVERTAKEN:
            raise


def start() -> None:
    """The threads are daemons: all that they do is in transactions, so they may stop at any moment."""
    apart = ThreadPoolExecutor(2, "site move")

    def make_apart(attempt: Attempt) -> None:
        apart.submit(_step, lambda: make_unless_overtaken(attempt))

    def keep_moving() -> None:
        while True:
            turns.wait_for_work()
            _step(turns.read_new)
            _step(lambda: turns.make_due(make_apart))
            time.sleep(min(SECONDS_BETWEEN_BATCHES, settings.BOT_DELAY))

    def keep_thinking() -> None:
        while True:
            _step(turns.think_next)

    for work in [keep_moving, *[keep_thinking] * bots.THINKERS]:
        threading.Thread(target=work, name="site turns", daemon=True).start()


def _step(work: Callable[[], None]) -> None:
    with _logging_errors():
        try:
            work()
        finally:
            close_old_connections()


@contextmanager
def _logging_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        logger.warning("A bot's turn waits for the sweep: %r", error, exc_info=not isinstance(error, Error))


turns = SiteTurns()
