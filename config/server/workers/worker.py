"""The Celery worker, with the same set-up in a process of its own and inside the embedded site."""

import threading
from collections.abc import Sequence
from typing import Any

from celery.beat import Service
from celery.signals import worker_shutting_down

from config.celery import QUEUES, app
from config.server import heartbeat, stopping
from config.server.workers.queue_pool import QueuePool
from games.matches.play import site_turns


def options(queues: Sequence[str] = ()) -> dict[str, Any]:
    return {
        # Threads share one pool of database connections, and start on every operating system.
        "pool_cls": QueuePool,
        "concurrency": sum(QUEUES.values()),
        "queues": list(queues) or None,
        # Workers have nothing to tell each other.
        "without_heartbeat": True,
        "without_mingle": True,
        "without_gossip": True,
    }


def run(queues: Sequence[str]) -> None:
    """Work until Ctrl-C or SIGTERM."""
    worker = app.Worker(**options(queues), quiet=True, redirect_stdouts=False)
    worker_shutting_down.connect(lambda **details: stopping.set_deadline(), weak=False)
    heartbeat.start("worker")
    site_turns.start()
    worker.start()


def start_background() -> None:
    """The threads are daemons: all that they do is in transactions, so they may stop at any moment."""
    working = threading.Thread(target=app.WorkController(**options()).start, name="worker", daemon=True)
    working.start()
    site_turns.start()
    heartbeat.start("worker", alive=working.is_alive)
    threading.Thread(
        target=Service(app, scheduler_cls=app.conf.beat_scheduler).start, name="beat", daemon=True
    ).start()
