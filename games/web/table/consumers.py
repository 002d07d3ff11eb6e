"""The socket of a live table. It keeps no game state: only how much of the match its client has heard."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.db import DatabaseError, InterfaceError
from django.utils import translation
from django.utils.translation import gettext as _
from prometheus_client import Gauge, Histogram

from accounts.callers import Caller
from common.refusals import Refusal
from common.sockets import dispatch_in_turn, in_thread
from common.types import Json
from games.matches.models import Match
from games.matches.output.publishing import encode, group_name
from games.matches.output.secrecy import check_may_watch
from games.matches.output.state import current_state
from games.matches.play import leaving, presence
from games.matches.play.batching import batcher
from games.matches.play.changes import find
from games.matches.play.decide import Attempt, admit
from games.matches.play.moves import MoveFailed
from games.matches.setup import seating
from games.matches.timing import crowding
from games.web.table import protocol
from games.web.table.chat import TableChat
from games.web.table.gate import in_turn
from games.web.table.protocol import PER_SECOND, TokenBucket
from games.web.table.recap import recap_for
from games.web.table.watchdog import watchdog

logger = logging.getLogger(__name__)

SHUT_OUT = 4001
TRY_AGAIN_LATER = 4013
#: A move can't be refused unread, since it may be legal. So a flood of bad ones is slowed down instead.
SECONDS_AFTER_A_BAD_MOVE = 0.02

MOVE_SECONDS = Histogram(
    "tapete_move_seconds",
    "From reading a move on a socket until it is committed and published",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
OPEN_SOCKETS = Gauge("tapete_open_sockets", "Table sockets open in this process, of players and spectators")


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    match_id: str
    caller: Caller
    user_id: int | None = None
    seated: bool | None = None
    revision = -1
    version: int | None = None
    my_turn = over = False
    chat: TableChat | None = None
    expelled = False

    async def dispatch(self, message: Json) -> None:
        if self.expelled and message["type"] != "websocket.disconnect":
            return
        # Channels would hop to a thread first, to close connections that `in_thread` closes anyway.
        try:
            await getattr(self, get_handler_name(message))(message)
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Closing a socket of match %s: %r", self.match_id, error)
            crowding.notice()
            await self.close(TRY_AGAIN_LATER)
        except MoveFailed:
            await self.close(TRY_AGAIN_LATER)
        except Refusal:
            await self.close()  # there is no such match, it has been deleted, or it is secret

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self.match_id = scope["url_route"]["kwargs"]["match_id"]
        self.channel_layer = get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        from_the_site = partial(self.channel_layer.receive, self.channel_name)
        try:
            with OPEN_SOCKETS.track_inprogress(), suppress(StopConsumer):
                await dispatch_in_turn([receive, from_the_site], self.dispatch)
        finally:
            # Here rather than in `disconnect`, which an error would skip.
            watchdog.forget(self)
            self.channel_layer.release(self.channel_name)
            if self.chat:
                await self.chat.leave()
                self.chat = None  # they hold each other, and would wait for a full garbage collection
            with suppress(DatabaseError, InterfaceError):  # the visit goes stale by itself
                await self._leave_group()

    async def connect(self) -> None:
        match = await in_turn(find, self.match_id)
        self.caller = self.scope["caller"]
        self.user_id = self.caller.user_id
        if match.is_secret:
            await in_turn(check_may_watch, match, self.user_id)
        self.bucket = TokenBucket(time.monotonic())
        translation.activate(self.caller.language)
        await self.accept()

        seat = match.seat_of(self.user_id)
        if seat and seat.left:
            await in_turn(leaving.reclaim, match_id=self.match_id, user_id=self.user_id)
        await self._enter(seated=seat is not None)
        watchdog.watch(self)

    async def expel(self) -> None:
        """The watchdog calls this itself, perhaps in the middle of a handler, since a message can be lost."""
        self.expelled = True
        await self.close(SHUT_OUT)

    async def send(self, text: str) -> None:
        if not self.expelled:
            # Daphne refuses to send from the client's close until it has told us of it.
            with suppress(Disconnected):
                await super().send(text)

    # From the client

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        allowed = self.bucket.spend(time.monotonic())
        message = None
        try:
            message = protocol.read(text_data)
            if not (allowed or self._may_be_legal(message)):
                raise _too_fast()
            await self._obey(message)
        except Refusal as refusal:
            error = refusal if allowed else _too_fast()
            about = {"about": "chat"} if isinstance(message, protocol.Chat) else {}
            await self.send(encode({"type": "error", "code": error.code, "message": error.message, **about}))
            if not allowed and refusal.code != "rate_limited" and isinstance(message, protocol.MakeMove):
                await asyncio.sleep(SECONDS_AFTER_A_BAD_MOVE)
        else:
            if allowed and isinstance(message, protocol.MakeMove):
                self.bucket.refund()

    def _may_be_legal(self, message: protocol.Message) -> bool:
        """A legal move is never rate-limited, even if its sender heard of the turn before we did."""
        if not (isinstance(message, protocol.MakeMove) and self.seated and self.version is not None):
            return False
        return message.version > self.version or (message.version == self.version and self.my_turn)

    async def _obey(self, message: protocol.Message) -> None:
        who: dict[str, Any] = {"match_id": self.match_id, "user_id": self.user_id}
        match message:
            case protocol.MakeMove(version, move):
                await self._move(Attempt(**who, version=version, move=move, language=self.caller.language))
            case protocol.Ready(cut):
                await in_turn(seating.get_ready, **who, cut=cut)
            case protocol.Resign():
                await in_thread(leaving.resign, **who)
            case protocol.Reclaim():
                await in_turn(leaving.reclaim, **who)
            case protocol.Ping():
                await self.send(encode({"type": "pong"}))
            case protocol.Chat(request):
                self.chat = self.chat or TableChat(self.match_id, self.user_id, self.channel_name, self.send)
                await self.chat.obey(request)

    async def _move(self, attempt: Attempt) -> None:
        if not self.seated:
            # Refused here, so that it takes neither the match's lock nor a place in a batch.
            admit(await in_turn(find, self.match_id), attempt)
        began = time.monotonic()
        await batcher.make(attempt)
        MOVE_SECONDS.observe(time.monotonic() - began)

    # From the rest of the site

    async def match_changed(self, change: Json) -> None:
        if change["revision"] <= self.revision:
            return
        seated = self.user_id in change["users"]
        follows_on = change["revision"] == self.revision + 1 or change["since"] == self.version
        if not (follows_on and seated == self.seated == ("states" in change)):
            await self._catch_up()
            return
        self.over = change["over"]
        text = change["states"][change["users"].index(self.user_id)] if seated else change["state"]
        await self._tell(
            text, change["revision"], change["version"], seated and change["user_to_move"] == self.user_id
        )
        if self.chat:
            await self.chat.follow(change["users"], over=change["over"])

    async def chat_said(self, said: Json) -> None:
        if self.chat:
            await self.chat.hear(said)

    async def chat_changed(self, _notice: Json) -> None:
        if self.chat:
            await self.chat.reread()

    async def match_ahead(self, notice: Json) -> None:
        match = notice["match"]
        if match.revision <= self.revision:
            return
        if match.version == self.version and not match.is_over:
            # There are no events or ratings to read, so this needs no database.
            await self._show(match, current_state(match, self.user_id, since=self.version))
        else:
            await self._catch_up()

    async def visit_lost(self, notice: Json) -> None:
        await self._catch_up(arriving=True)

    async def _catch_up(self, *, arriving: bool = False) -> None:
        await self._show(*await in_turn(self._read, arriving))

    async def _show(self, match: Match, state: Json) -> None:
        seated = state["seat"] is not None
        if seated != self.seated:
            await self._enter(seated=seated)
            return
        self.over = match.is_over
        my_turn = seated and state["view"] is not None and state["view"]["turn"] == state["seat"]
        await self._tell(encode(state), match.revision, match.version, my_turn)
        if self.chat:
            await self.chat.follow(
                [seat.user_id for seat in match.seated if seat.user_id], over=match.is_over
            )

    def _read(self, arriving: bool) -> tuple[Match, Json]:
        if arriving and self.seated:
            match = presence.arrive(match_id=self.match_id, user_id=self.user_id, channel=self.channel_name)
        else:
            match = find(self.match_id)
        state = current_state(match, self.user_id, since=self.version)
        if self.version is None and state["seat"] is not None and not match.is_live and self._wants_recap():
            state["recap"] = recap_for(match, state["seat"])
        return match, state

    def _wants_recap(self) -> bool:
        return b"recap" in parse_qs(self.scope["query_string"])

    async def _tell(self, text: str, revision: int, version: int, my_turn: bool) -> None:
        self.revision, self.version, self.my_turn = revision, version, my_turn
        await self.send(text)

    async def _enter(self, *, seated: bool) -> None:
        """Subscribe, and then read, so that nothing falls between the two."""
        await self._leave_group()
        self.seated = seated
        await self.channel_layer.group_add(group_name(self.match_id, players=seated), self.channel_name)
        await self._catch_up(arriving=True)

    async def _leave_group(self) -> None:
        seated, self.seated = self.seated, None
        if seated is not None:
            await self.channel_layer.group_discard(
                group_name(self.match_id, players=seated), self.channel_name
            )
        if seated and not self.over:
            await in_turn(presence.depart, channel=self.channel_name)


def _too_fast() -> Refusal:
    return Refusal(
        "rate_limited", _("Too many messages: the limit is %(limit)s a second.") % {"limit": PER_SECOND}
    )
