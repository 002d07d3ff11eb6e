"""A round's start or a restart brings every socket at once. They go to the database a few at a time.

Otherwise they would fill the threads that a match's last move needs, and fight all moves for the interpreter.

Two go at once, with handshakes last.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import lru_cache
from typing import ParamSpec, TypeVar

from common.sockets import in_thread
from games.matches.timing import crowding

P = ParamSpec("P")
T = TypeVar("T")

AT_A_TIME = 2
#: Work that takes longer is waiting for a lock, and must not hold up other tables.
SECONDS_TO_KEEP_A_PLACE = 0.25


async def in_turn(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """`in_thread`, in order of arrival, for all that a socket needs of the database but its moves."""
    async with _place_in("sockets"):
        return await in_thread(function, *args, **kwargs)


async def as_newcomer(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """For a handshake. A burst waits outside, since an open socket reads no move while it is in line."""
    async with _place_in("newcomers"):
        return await in_turn(function, *args, **kwargs)


async def as_onlooker(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """For the handshake of a page that is no table. Players must not wait behind a crowd of those."""
    async with _place_in("onlookers"):
        return await in_turn(function, *args, **kwargs)


@asynccontextmanager
async def _place_in(line: str) -> AsyncIterator[None]:
    loop = asyncio.get_running_loop()
    places, came_at = _places(loop, line), loop.time()
    await places.acquire()
    if loop.time() - came_at > crowding.SECONDS_OF_PATIENCE:
        crowding.notice()
    with ExitStack() as place:
        place.callback(places.release)
        place.callback(loop.call_later(SECONDS_TO_KEEP_A_PLACE, place.close).cancel)
        yield


@lru_cache(maxsize=3)
def _places(loop: asyncio.AbstractEventLoop, line: str) -> asyncio.Semaphore:
    return asyncio.Semaphore(AT_A_TIME)
