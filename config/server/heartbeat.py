"""Tells the database, for as long as this process lives, that one of the site's parts does.

Each beat also brings the site's settings up to date.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from celery.signals import task_prerun
from django.core.signals import request_started
from django.db import Error, close_old_connections

from accounts.site import current
from config.server import clock_steps
from games.matches.timing import downtime

logger = logging.getLogger(__name__)

# A timeout is judged only up to the web's last heartbeat, so that one comes often.
SECONDS_BETWEEN: dict[downtime.Part, float] = {"web": 0.5, "worker": 2}


class Pulse:
    """Shows a database that can be read but not written, as when it is locked."""

    #: When the web's oldest heartbeat that has not been stored was tried.
    trying_since: float | None = None

    def stuck_for(self) -> timedelta:
        since = self.trying_since
        return timedelta(seconds=time.monotonic() - since if since else 0)


pulse = Pulse()


def start(part: downtime.Part, *, alive: Callable[[], bool] = lambda: True) -> None:
    request_started.connect(clock_steps.follow)
    task_prerun.connect(clock_steps.follow)
    # The first at once, so that no client sees a deadline from before an outage.
    heard = _beat(part, first=True)
    threading.Thread(
        target=_keep_beating, args=[part, alive, heard], name=f"{part} heartbeat", daemon=True
    ).start()


def _keep_beating(part: downtime.Part, alive: Callable[[], bool], heard: bool) -> None:
    while alive():
        time.sleep(SECONDS_BETWEEN[part])
        heard |= _beat(part, first=not heard)


def _beat(part: downtime.Part, *, first: bool) -> bool:
    if part == "web":
        pulse.trying_since = pulse.trying_since or time.monotonic()
    try:
        current.refresh()
        downtime.beat(part, first=first)
    except Error as error:
        logger.warning("No %s heartbeat: %r", part, error)
        return False
    finally:
        close_old_connections()
    if part == "web":
        pulse.trying_since = None
    return True
