"""What a consumer needs so that no table waits for another: threads for the database, and a lean loop."""

import asyncio
import contextvars
import itertools
from collections.abc import Awaitable, Callable, Sequence
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

from common.types import Json

P = ParamSpec("P")
T = TypeVar("T")

MESSAGES_IN_A_ROW = 8


async def in_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    # By default one thread would serve them all, and one locked row would stall every table.
    result: T = await database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)
    return result


async def dispatch_in_turn(
    sources: Sequence[Callable[[], Awaitable[Json]]], dispatch: Callable[[Json], Awaitable[None]]
) -> None:
    """Handle the messages of all the sources, one at a time, until a handler raises.

    Channels' own loop starts a task for each message, which a crowd of spectators multiplies.
    """
    turn, context = asyncio.Lock(), contextvars.copy_context()

    async def read(source: Callable[[], Awaitable[Json]]) -> None:
        for handled in itertools.count(1):
            message = await source()
            await turn.acquire()
            await dispatch(message)
            turn.release()  # not after an error, so that no handler begins before the readers are stopped
            if handled % MESSAGES_IN_A_ROW == 0:
                await asyncio.sleep(0)  # or one client's backlog would keep every other waiting

    # They share a context, which holds the active language.
    readers = [asyncio.create_task(read(source), context=context) for source in sources]
    try:
        await asyncio.gather(*readers)
    finally:
        while readers:  # emptied, or the one that raised would hold this frame, and so the whole socket
            readers.pop().cancel()
