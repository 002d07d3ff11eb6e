"""The channel layer within one process, which is all that the embedded site needs.

Channels' own in-memory layer does not wake the event loop when a worker thread sends, and scans every
channel for each message.

This one delivers to 20 readers at a time, so that spectators don't hold up other tables.
"""

import asyncio
import threading
import uuid
from contextlib import suppress
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]

#: A crowd of spectators hears in turns of this many, and other tables are served in between.
READERS_AT_A_TIME = 20


class ThreadSafeChannelLayer(BaseChannelLayer):  # type: ignore[misc]
    """Any thread may send. Readers share a message, so nobody may change one."""

    extensions = ["groups"]

    def __init__(self, **config: Any) -> None:
        super().__init__(**config)
        self.channels: dict[str, asyncio.Queue[Message]] = {}
        # Ordered, so that each reader keeps its turn from one message to the next.
        self._groups: dict[str, dict[str, None]] = {}

    def tell(self, address: str, message: Message) -> None:
        """Send to a group or a channel. This never waits or fails, and the message may be lost."""
        self.tell_here(address, message)

    def tell_here(self, address: str, message: Message) -> None:
        """Likewise, but only within this process."""
        readers = [address] if address in self.channels else list(self._groups.get(address, ()))
        if not readers:
            return
        if threading.get_ident() == self._loops_thread:
            self._deliver(readers, message)
        else:
            with suppress(RuntimeError):  # the loop has closed
                self._loop.call_soon_threadsafe(self._deliver, readers, message)

    def may_be_heard(self, group: str) -> bool:
        """If not, a message to it need not even be made."""
        return group in self._groups

    def is_connected(self) -> bool:
        """Whether messages get to and from the site's other processes."""
        return True

    def release(self, channel: str) -> None:
        self.channels.pop(channel, None)

    def _deliver(self, readers: list[str], message: Message) -> None:
        for queue in filter(None, map(self.channels.get, readers[:READERS_AT_A_TIME])):
            if queue.full():
                # The oldest goes, so that the reader sees the gap and catches up from the database.
                queue.get_nowait()
            queue.put_nowait(message)
        if rest := readers[READERS_AT_A_TIME:]:
            self._loop.call_soon(self._deliver, rest, message)

    # What Channels asks of a layer

    async def new_channel(self, prefix: str = "specific") -> str:
        self._loop, self._loops_thread = asyncio.get_running_loop(), threading.get_ident()
        channel = f"{prefix}.{uuid.uuid4().hex}"
        self.channels[channel] = asyncio.Queue(self.capacity)
        return channel

    async def send(self, channel: str, message: Message) -> None:
        self.tell(channel, message)

    async def receive(self, channel: str) -> Message:
        try:
            return await self.channels[channel].get()
        except asyncio.CancelledError:
            self.release(channel)  # Channels gives no other sign that a consumer has ended
            raise

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, {})[channel] = None

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, {})
        members.pop(channel, None)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        self.tell(group, message)
