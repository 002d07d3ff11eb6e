"""For work that Celery does in the background. A task may be lost, and may come twice."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from celery import current_app
from django.core.cache import cache

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 2

#: While the broker fails, when to try it next. One that hangs would hold up every caller for seconds.
_next_try: float | None = None


def enqueue(task: str, *args: object) -> None:
    """Never fails. So first commit a row with a due time, from which a lost task is queued again."""
    global _next_try
    if _next_try is not None:
        if time.monotonic() < _next_try:
            return
        _next_try = math.inf  # the others don't wait for this try
    try:
        current_app.send_task(task, args, ignore_result=True)
    except Exception as error:
        logger.warning("Could not queue %s%r: %r", task, args, error)
        _next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
    else:
        _next_try = None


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
