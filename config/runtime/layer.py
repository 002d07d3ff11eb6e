"""The channel layer of the embedded site.

Channels' own in-memory layer does not wake the event loop when a worker thread sends, and scans every
channel for each message.
"""

import asyncio
import threading
import uuid
from contextlib import suppress
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class Mailbox:
    def __init__(self, capacity: int) -> None:
        self._loop = asyncio.get_running_loop()
        self.queue: asyncio.Queue[Message] = asyncio.Queue(capacity)

    def post(self, message: Message) -> None:
        """From any thread."""
        with suppress(RuntimeError):  # its loop has closed
            self._loop.call_soon_threadsafe(self._put, message)

    def _put(self, message: Message) -> None:
        if self.queue.full():
            # The oldest goes, so that the reader sees the gap and catches up from the database.
            self.queue.get_nowait()
        self.queue.put_nowait(message)


class ThreadSafeChannelLayer(BaseChannelLayer):  # type: ignore[misc]
    """Messages are shared between their readers, not copied, so nobody may change one."""

    extensions = ["groups"]

    def __init__(self, **config: Any) -> None:
        super().__init__(**config)
        self.channels: dict[str, Mailbox] = {}
        self._groups: dict[str, set[str]] = {}
        self._groups_lock = threading.Lock()

    async def new_channel(self, prefix: str = "specific") -> str:
        channel = f"{prefix}.{uuid.uuid4().hex}"
        self.channels[channel] = Mailbox(self.capacity)
        return channel

    async def send(self, channel: str, message: Message) -> None:
        if mailbox := self.channels.get(channel):
            mailbox.post(message)

    async def receive(self, channel: str) -> Message:
        try:
            return await self.channels[channel].queue.get()
        except asyncio.CancelledError:
            # That is the only sign that a consumer has ended.
            del self.channels[channel]
            raise

    async def group_add(self, group: str, channel: str) -> None:
        with self._groups_lock:
            self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        with self._groups_lock:
            members = self._groups.get(group, set())
            members.discard(channel)
            if not members:
                self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        with self._groups_lock:
            members = list(self._groups.get(group, ()))
        for channel in members:
            await self.send(channel, message)
