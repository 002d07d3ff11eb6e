"""Whether the event loop still turns. While it does not, nobody's move is read, however alive the threads."""

import asyncio
import threading
import time

from games.matches.timing import crowding

#: A move takes several turns of the loop.
SECONDS_A_TURN_MAY_TAKE = 0.025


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


class Pace:
    """For a thread with a queue of work, which would take half the processor from a loop that needs more."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop, self.turned, self.asked_at = loop, threading.Event(), 0.0
        self.turned.set()

    def let_the_loop_catch_up(self) -> None:
        if time.monotonic() - self.asked_at > SECONDS_A_TURN_MAY_TAKE:
            self.turned.wait(crowding.SECONDS_OF_PATIENCE)
        if self.turned.is_set():
            self.turned.clear()
            self.asked_at = time.monotonic()
            try:
                self.loop.call_soon_threadsafe(self.turned.set)
            except RuntimeError:  # the loop has ended
                self.turned.set()
