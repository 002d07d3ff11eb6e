"""The Celery worker, with the same set-up in a process of its own and inside the embedded site."""

from collections.abc import Sequence
from typing import Any

from config.celery import QUEUES, app
from config.runtime import heartbeat
from config.runtime.lanes import Lanes


def options(queues: Sequence[str] = ()) -> dict[str, Any]:
    return {
        # Threads share one pool of database connections, and start on every operating system.
        "pool_cls": Lanes,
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
    heartbeat.start("worker")
    worker.start()
