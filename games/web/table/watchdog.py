"""Looks after this process's sockets: closes those shut out, wakes those behind, and keeps visits fresh."""

import asyncio
import contextvars
import itertools
import logging
import math
from typing import Protocol

from channels.layers import get_channel_layer

from accounts.callers import Caller, shut_out
from common.sockets import in_thread
from games.matches.models import Match
from games.matches.play import presence
from games.matches.play.reading import read_matches

logger = logging.getLogger(__name__)

SECONDS_FOR_A_ROUND = 2
#: Checking thousands at once would hold up every move for a tenth of a second.
SOCKETS_AT_A_TIME = 400
ROUNDS_BETWEEN_RENEWALS = 5
#: A message may still be on its way, and a crowd that was woken too soon would all read the database.
SECONDS_TO_ARRIVE = 0.25


class Socket(Protocol):
    channel_name: str
    match_id: str
    revision: int
    seated: bool | None
    over: bool
    caller: Caller

    async def expel(self) -> None: ...


class Watchdog:
    def __init__(self) -> None:
        self._sockets: set[Socket] = set()
        self._task: asyncio.Task[None] | None = None

    def watch(self, socket: Socket) -> None:
        self._sockets.add(socket)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._patrol(), context=contextvars.Context())

    def forget(self, socket: Socket) -> None:
        self._sockets.discard(socket)

    async def _patrol(self) -> None:
        for round_number in itertools.count(1):
            if not self._sockets:
                return
            shares = math.ceil(len(self._sockets) / SOCKETS_AT_A_TIME)
            for share in range(shares):
                await asyncio.sleep(SECONDS_FOR_A_ROUND / shares - SECONDS_TO_ARRIVE)
                sockets = {socket for socket in self._sockets if hash(socket.match_id) % shares == share}
                try:
                    await self._check(sockets, renew=round_number % ROUNDS_BETWEEN_RENEWALS == 0)
                except Exception as error:
                    logger.warning("Could not check the open sockets: %r", error)
                    await asyncio.sleep(SECONDS_TO_ARRIVE)

    async def _check(self, sockets: set[Socket], *, renew: bool) -> None:
        callers, match_ids = {socket.caller for socket in sockets}, {socket.match_id for socket in sockets}
        unwelcome, revisions = await in_thread(lambda: (shut_out(callers), _revisions(match_ids)))
        for socket in sockets & self._sockets:
            if socket.caller in unwelcome:
                self.forget(socket)
                await socket.expel()
        if renew:
            seated = [socket.channel_name for socket in sockets if socket.seated and not socket.over]
            for channel in await in_thread(presence.keep_fresh, seated):
                get_channel_layer().tell_here(channel, {"type": "visit.lost"})
        await asyncio.sleep(SECONDS_TO_ARRIVE)
        if behind := [socket for socket in sockets if revisions.get(socket.match_id, -1) > socket.revision]:
            await _wake(behind)


async def _wake(sockets: list[Socket]) -> None:
    """With one read for them all, because an outage moves the deadlines of every match, again and again."""
    matches = await in_thread(read_matches, {socket.match_id for socket in sockets})
    for socket in sockets:
        if match := matches.get(socket.match_id):
            get_channel_layer().tell_here(socket.channel_name, {"type": "match.ahead", "match": match})
            await asyncio.sleep(0)  # moves are served in between


def _revisions(match_ids: set[str]) -> dict[str, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "revision"))


watchdog = Watchdog()
