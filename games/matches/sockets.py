"""How a consumer reaches the database: in a thread, so that no table waits for another."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    # By default one thread would serve them all, and one locked row would stall every table.
    result: T = await database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)
    return result
