"""Whether the event loop still turns. While it does not, nobody's move is read, however alive the threads."""

import asyncio
import threading

from games.matches.timing import crowding


def wait_for_a_turn(loop: asyncio.AbstractEventLoop) -> bool:
    """From another thread. A heartbeat that waits for this makes a long stall count as an outage.

    False if the loop has ended.
    """
    turned = threading.Event()
    try:
        loop.call_soon_threadsafe(turned.set)
    except RuntimeError:
        return False
    if not turned.wait(crowding.SECONDS_OF_PATIENCE) and loop.is_running():
        crowding.notice()
    return turned.wait()
