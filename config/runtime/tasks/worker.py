"""The Celery worker, with the same set-up in a process of its own and inside the embedded site."""

from collections.abc import Sequence
from typing import Any

from celery.signals import worker_shutting_down

from config.celery import QUEUES, app
from config.runtime import heartbeat, stopping
from config.runtime.tasks.lanes import QueuePool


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
    worker.start()
