"""For work that Celery does in the background. A task may be lost, and may come twice."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from celery import current_app
from django.core.cache import cache

logger = logging.getLogger(__name__)


def enqueue(task: str, *args: object, delay: float = 0) -> None:
    """Never fails. So first commit a row with a due time, from which a lost task is queued again."""
    try:
        current_app.send_task(task, args, countdown=delay or None, ignore_result=True)
    except Exception as error:
        logger.warning("Could not queue %s%r: %r", task, args, error)


@contextmanager
def claim(work: str, *, seconds: float) -> Iterator[bool]:
    """Whether nobody else is doing this work. A claim expires, in case its holder dies.

    It only saves effort: the cache may be lost, so the work must be safe to do twice at once.
    """
    claimed = cache.add(work, True, timeout=seconds)
    try:
        yield claimed
    finally:
        if claimed:
            cache.delete(work)
