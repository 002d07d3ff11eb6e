"""Looks after this process's sockets: closes those shut out, wakes those behind, and keeps visits fresh."""

import asyncio
import contextvars
import itertools
import logging
from typing import Protocol

from channels.layers import get_channel_layer

from accounts.callers import Caller, shut_out
from games.matches import presence
from games.matches.models import Match
from games.matches.sockets import in_thread

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_ROUNDS = 2
ROUNDS_BETWEEN_RENEWALS = 5


class Socket(Protocol):
    channel_name: str
    match_id: str
    revision: int
    seated: bool | None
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
            await asyncio.sleep(SECONDS_BETWEEN_ROUNDS)
            if not self._sockets:
                return
            try:
                await self._expel_those_shut_out()
                await self._wake_those_behind()
                if round_number % ROUNDS_BETWEEN_RENEWALS == 0:
                    await self._renew_visits()
            except Exception as error:
                logger.warning("Could not check the open sockets: %r", error)

    async def _expel_those_shut_out(self) -> None:
        unwelcome = await in_thread(shut_out, {socket.caller for socket in self._sockets})
        for socket in [socket for socket in self._sockets if socket.caller in unwelcome]:
            self.forget(socket)
            await socket.expel()

    async def _wake_those_behind(self) -> None:
        revisions = await in_thread(_revisions, {socket.match_id for socket in self._sockets})
        for socket in list(self._sockets):
            if (revision := revisions.get(socket.match_id, -1)) > socket.revision:
                get_channel_layer().tell_here(
                    socket.channel_name, {"type": "match.ahead", "revision": revision}
                )

    async def _renew_visits(self) -> None:
        channels = [socket.channel_name for socket in self._sockets if socket.seated]
        for channel in await in_thread(presence.keep_fresh, channels):
            get_channel_layer().tell_here(channel, {"type": "visit.lost"})


def _revisions(match_ids: set[str]) -> dict[str, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "revision"))


watchdog = Watchdog()
