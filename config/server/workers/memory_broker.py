"""The embedded site's broker. Kombu's own looks in every queue a hundred times a second, or else is late.

That polling took 1% of a core, so this one sleeps until a task comes.
"""

import threading
from contextlib import suppress
from typing import Any

from kombu.transport import memory

_arrived = threading.Event()


class Channel(memory.Channel):  # type: ignore[misc]
    def basic_publish(self, *args: Any, **kwargs: Any) -> None:
        super().basic_publish(*args, **kwargs)
        _arrived.set()


class Transport(memory.Transport):  # type: ignore[misc]
    Channel = Channel

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.polling_interval = None

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        """Deliver one message, or sleep until there is one."""
        while True:
            _arrived.clear()
            with suppress(TimeoutError):
                super().drain_events(connection, timeout=0)
                return
            if not _arrived.wait(timeout):
                raise TimeoutError
