"""Threads that wait on mail servers and push services, in place of a worker's own.

Each route has its own, so one that hangs delays no other. They are daemons: a send that is cut short is
still in the outbox.
"""

import logging
import threading
from collections.abc import Callable

from django.db import connection

logger = logging.getLogger(__name__)


class Couriers:
    def __init__(self, send_next: Callable[[str], bool]) -> None:
        """`send_next` takes a route, and says whether anything was due there."""
        self._send_next = send_next
        self._lock = threading.Lock()
        self._out: dict[str, list[threading.Thread]] = {}

    def send_out(self, route: str, *, threads: int) -> None:
        """Those that are out already count. Each ends when nothing more is due."""
        with self._lock:
            out = self._out[route] = [thread for thread in self._out.get(route, ()) if thread.is_alive()]
            for _ in range(threads - len(out)):
                out.append(threading.Thread(target=self._work, args=[route], name=route, daemon=True))
                out[-1].start()

    def _work(self, route: str) -> None:
        try:
            while self._send_next(route):
                pass
        except Exception:
            logger.exception("Notifications by %s are held up", route)
        finally:
            connection.close()
