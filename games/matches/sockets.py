"""What every consumer needs from the database and the channel layer."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    # By default one thread would serve them all, and one locked row would stall every table.
    result: T = await database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)
    return result


async def release_channel(channel: str) -> None:
    """A layer frees a channel only when a wait on it is cancelled, and there may have been none."""
    layer = get_channel_layer()
    with suppress(TimeoutError):
        async with asyncio.timeout(0):
            while channel in layer.channels:
                await layer.receive(channel)
