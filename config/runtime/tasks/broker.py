"""How the worker and beat wait for a Redis that is down."""

import itertools
import logging
from typing import Any

from celery import beat
from celery.worker import consumer
from celery.worker.state import maybe_shutdown

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 0.5
TRIES_BETWEEN_WARNINGS = 20


class Consumer(consumer.Consumer):  # type: ignore[misc]
    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own pauses grow to 30 seconds, which bots and clocks would have to wait out."""
        tries = itertools.count()

        def warn(error: Exception, pause: float) -> None:
            if next(tries) % TRIES_BETWEEN_WARNINGS == 0:
                logger.warning("The worker can't reach Redis: %s", error)

        return conn.ensure_connection(
            warn, interval_start=SECONDS_BETWEEN_TRIES, interval_step=0, callback=maybe_shutdown
        )


class Scheduler(beat.Scheduler):  # type: ignore[misc]
    """It keeps no file: nothing is gained by remembering when a task last ran."""

    _failing = False

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        """Celery would log a hundred lines for each tick that is lost, and the next makes up for it."""
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except beat.SchedulingError as error:
            if not self._failing:
                logger.warning("Beat can queue nothing: %s", error)
            self._failing = True
        else:
            self._failing = False
