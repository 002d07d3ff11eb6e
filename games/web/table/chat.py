"""Carries a table's chat over its socket. One that has not asked for chat is sent none."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from channels.layers import get_channel_layer

from accounts.moderation import blocks
from accounts.moderation.suspension import in_good_standing
from common.feeds import changed
from common.types import Json
from games.chat import complaints, hearing, requests, speaking, unread
from games.chat.models import Room
from games.matches.models import Seat
from games.matches.output.chat import UNREAD_CHAT, room_key
from games.matches.output.publishing import encode
from games.matches.play.changes import find
from games.web.table.gate import in_turn

SEATS_FOR_PHRASES_ONLY = 3


def room_of(match_id: str) -> Room:
    match = find(match_id)
    return Room(
        key=room_key(match.id),
        page=match.get_absolute_url(),
        seats={seat.user_id: seat.number for seat in match.seated if seat.user_id},
        over=match.is_over,
        phrases_only=match.ranked and match.options["seats"] >= SEATS_FOR_PHRASES_ONLY,
        private=match.private,
        friends=frozenset(
            seat.user_id for seat in match.seated if seat.user_id and seat.came_by == Seat.Door.LINK
        ),
        waits=not match.is_live,
    )


@dataclass(slots=True)
class TableChat:
    match_id: str
    user_id: int | None
    channel_name: str
    send: Callable[[str], Awaitable[None]]
    listening: bool = False
    # The room as it was at the last log, and the lines that were in it.
    room: Room | None = None
    logged: set[int] = field(default_factory=set)

    @property
    def group(self) -> str:
        return hearing.group_of(room_key(self.match_id))

    async def obey(self, message: Json) -> None:
        request = requests.read(message)
        if isinstance(request, requests.Listen) or not self.listening:
            await self._listen()
        match request:
            case requests.Say():
                get_channel_layer().tell(self.group, await in_turn(self._say, request))
            case requests.MarkRead():
                await in_turn(self._mark_read, request)
            case requests.SetBlock():
                await in_turn(self._set_block, request)
                await self._send_log()
            case requests.Complain():
                await in_turn(self._report, request)
                await self.send(encode({"type": "chat_reported", "user": request.user_id}))

    async def follow(self, players: Sequence[int], *, over: bool) -> None:
        """Called after every state, so it reads nothing unless the players changed or the match ended."""
        if self.room and (over != self.room.over or self.room.seats.keys() != set(players)):
            await self._send_log()

    async def hear(self, said: Json) -> None:
        if self.room is None or said["id"] in self.logged or self.user_id in said["kept_from"]:
            return
        if said["spectator"] and self.user_id in self.room.kept_from_spectators:
            # The speaker saw another table than we do: this user has just sat down, or the match has
            # just ended. The database knows which.
            await self._send_log()
        else:
            await self.send(said["message"])

    async def reread(self) -> None:
        if self.listening:
            await self._send_log()

    async def leave(self) -> None:
        if self.listening:
            await get_channel_layer().group_discard(self.group, self.channel_name)

    async def _listen(self) -> None:
        # Subscribe, then read, so that nothing falls between the two.
        self.listening = True
        await get_channel_layer().group_add(self.group, self.channel_name)
        await self._send_log()

    async def _send_log(self) -> None:
        self.room, log = await in_turn(self._read)
        self.logged = {line["id"] for line in log["lines"]}
        await self.send(encode(log))

    # In a thread

    def _read(self) -> tuple[Room, Json]:
        room = room_of(self.match_id)
        return room, hearing.log_message(room, self.user_id)

    def _say(self, request: requests.Say) -> Json:
        user, room = in_good_standing(self.user_id), room_of(self.match_id)
        line = speaking.say(room=room, user=user, phrase=request.phrase, text=request.text)
        if room.waits:
            changed(UNREAD_CHAT)
        return {
            "type": "chat.said",
            "id": line.pk,
            "spectator": line.spectator,
            "kept_from": list(hearing.kept_from(room, line)),
            "message": encode(hearing.line_message(room, line)),
        }

    def _mark_read(self, request: requests.MarkRead) -> None:
        if unread.mark_read(room=room_of(self.match_id), user_id=self.user_id, line_id=request.line_id):
            changed(UNREAD_CHAT)

    def _set_block(self, request: requests.SetBlock) -> None:
        user = in_good_standing(self.user_id)
        if request.blocked:
            complaints.block(room=room_of(self.match_id), user=user, other_id=request.user_id)
        else:
            blocks.unblock(blocker=user, blocked_id=request.user_id)

    def _report(self, request: requests.Complain) -> None:
        complaints.report(
            room=room_of(self.match_id),
            user=in_good_standing(self.user_id),
            other_id=request.user_id,
            reason=request.reason,
            note=request.note,
        )
