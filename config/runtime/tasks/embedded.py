"""The worker and beat as threads of the web process, for a site with no services."""

import threading

from celery.beat import Service

from config.celery import app
from config.runtime import heartbeat
from config.runtime.tasks import worker


def start_background() -> None:
    """The threads are daemons: all that they do is in transactions, so they may stop at any moment."""
    working = threading.Thread(
        target=app.WorkController(**worker.options()).start, name="worker", daemon=True
    )
    working.start()
    heartbeat.start("worker", alive=working.is_alive)
    threading.Thread(
        target=Service(app, scheduler_cls=app.conf.beat_scheduler).start, name="beat", daemon=True
    ).start()
