"""While the site is crowded, time stops for whoever it may be keeping out."""

import threading

_noticed = threading.Event()


def notice() -> None:
    """Say that this web process has refused somebody, or kept them waiting. Its next heartbeat tells all.

    It costs nothing, so call it every time, from any thread or from the event loop.
    """
    _noticed.set()
