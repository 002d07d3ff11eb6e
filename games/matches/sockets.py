"""How a consumer reaches the database: in a thread, so that no table waits for another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.db import Error, InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

_movers = ThreadPoolExecutor(4, "moves")


async def in_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    # By default one thread would serve them all, and one locked row would stall every table.
    result: T = await database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)
    return result


async def in_move_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """For moves, which a crowd that is connecting must not hold up. `function` must be safe to repeat.

    These threads keep their connections, since taking one from the pool costs as much as a statement.
    """

    def attempt() -> T:
        try:
            return function(*args, **kwargs)
        except Error:
            connection.close()
            raise

    def run() -> T:
        try:
            return attempt()
        except (InterfaceError, OperationalError):
            return attempt()  # the database may have restarted since this thread last used it

    return await asyncio.get_running_loop().run_in_executor(_movers, copy_context().run, run)
