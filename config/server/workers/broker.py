"""How the worker and beat bear a Redis that is down or holds old tasks, and how beat keeps time."""

import itertools
import logging
import time
from contextlib import suppress
from typing import Any

from celery import beat
from celery.worker import consumer
from celery.worker.state import maybe_shutdown
from kombu.exceptions import KombuError
from redis import RedisError

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 0.5
TRIES_BETWEEN_WARNINGS = 20
#: In one queue of the broker. A worker fetches every task at once, so they wait only when there is none.
MAX_WAITING = 1000
SECONDS_BETWEEN_TRIMS = 2


class Consumer(consumer.Consumer):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._unknown_tasks: set[str] = set()

    def on_unknown_task(self, body: Any, message: Any, error: KeyError) -> None:
        """Another version queued it, and its work comes due again. Celery would log a page for each."""
        if (name := error.args[0]) not in self._unknown_tasks:
            self._unknown_tasks.add(name)
            logger.warning("Dropping the queued tasks named %s, which this version does not have.", name)
        message.ack_log_error(logger, self.connection_errors)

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

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        self._last_sent = dict.fromkeys(self.schedule, time.monotonic())
        self._last_trimmed = time.monotonic()

    def tick(self) -> float:
        """Send what is due, and say how long to sleep. Celery's would wait out a clock set back."""
        now = time.monotonic()
        for entry in self.schedule.values():
            if self._due_at(entry) <= now:
                self._last_sent[entry.name] = now
                self._send(entry)
        if not self._failing and now - self._last_trimmed > SECONDS_BETWEEN_TRIMS:
            self._last_trimmed = now
            self._trim_queues()
        return min(map(self._due_at, self.schedule.values())) - time.monotonic()

    def _due_at(self, entry: Any) -> float:
        return self._last_sent[entry.name] + float(entry.schedule.seconds)

    def _send(self, entry: Any) -> None:
        """Celery would log a hundred lines for each tick that is lost, and the next makes up for it."""
        try:
            self.apply_async(entry, producer=self.producer, advance=False)
        except beat.SchedulingError as error:
            if not self._failing:
                logger.warning("Beat can queue nothing: %s", error)
            self._failing = True
        else:
            self._failing = False

    def _trim_queues(self) -> None:
        """Drop the oldest tasks of a queue that no worker serves. Each is a tick, or is queued again."""
        with suppress(KombuError, RedisError):  # the next tick will say so
            channel = self.producer.channel
            for queue in self.app.conf.task_queues:
                excess = channel.queue_declare(queue).message_count - MAX_WAITING
                for _ in range(min(excess, MAX_WAITING)):
                    channel.basic_get(queue, no_ack=True)
