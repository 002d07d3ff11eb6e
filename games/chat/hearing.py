"""Who hears what, and the messages that tell them."""

from datetime import datetime
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Block, User
from accounts.moderation.blocks import WARY_FOR, dodgeable, kept_apart
from accounts.names import fold
from common.queries import Columns, fetch_among, prepared
from games.chat.models import Line, Room
from games.chat.phrases import PHRASES
from games.chat.unread import read_up_to

LOG_LENGTH = 100

_NAMED = Columns(User, "id", "username", "display_name", "is_deleted")
_NAMES = f"SELECT {_NAMED} FROM {_NAMED.table} WHERE id IN"


def group_of(room_key: str) -> str:
    """The channel layer's name for those who listen to a room."""
    return f"chat.{room_key}"


def resend_log(room: str) -> None:
    """To everyone who listens there, after the commit."""
    transaction.on_commit(partial(get_channel_layer().tell, group_of(room), {"type": "chat.changed"}))


def kept_from(room: Room, line: Line) -> set[int]:
    """The users who must not get a new line. `_audible` is the same rule, from the listener's side."""
    kept = kept_apart(line.author_id) | (room.kept_from_spectators if line.spectator else set())
    return kept | wary_listeners(room, line.author, line.said_at) if line.text else kept


def wary_listeners(room: Room, author: User, at: datetime) -> set[int]:
    """Who gets only set phrases from this author, who may be someone whom they blocked, back as new."""
    if room.private or at - author.date_joined >= WARY_FOR:
        return set()
    wary = set(dodgeable(joined=author.date_joined, at=at).values_list("blocker", flat=True))
    return wary - room.friends if author.pk in room.friends else wary


def _newest_lines(room: str, spectator: bool | None) -> QuerySet[Line]:
    lines = Line.objects.filter(room=room, hidden=False).order_by("-id")
    return lines if spectator is None else lines.filter(spectator=spectator)


@prepared
def _last_rows(room: str, spectator: bool | None) -> QuerySet[Any, Any]:
    return _newest_lines(room, spectator).values_list()[:LOG_LENGTH]


def _audible(room: Room, user_id: int | None, apart: set[int]) -> list[Line]:
    """The newest first."""
    spectator = False if user_id in room.kept_from_spectators else None
    if not apart:  # as for nearly everyone, and then nobody is to be wary of either
        rows: list[Any] = _last_rows(room.key, spectator)
        return [Line(*row) for row in rows]
    lines = _newest_lines(room.key, spectator).exclude(author__in=apart)
    if room.private:
        return list(lines[:LOG_LENGTH])
    wary = dodgeable(joined=OuterRef("author__date_joined"), at=OuterRef("said_at")).filter(blocker=user_id)
    friends = room.friends if user_id in room.friends else ()
    return list(lines.filter(Q(text="") | Q(author__in=friends) | ~Exists(wary))[:LOG_LENGTH])


def line_message(room: Room, line: Line) -> dict[str, Any]:
    return {"type": "chat_line", "line": _described(room, line, line.author)}


def log_message(room: Room, user_id: int | None) -> dict[str, Any]:
    """The whole chat as one user may see it, in the active language."""
    apart = kept_apart(user_id) if user_id else set()
    blocked = set(Block.objects.filter(blocker=user_id).values_list("blocked", flat=True)) if apart else set()
    lines = _audible(room, user_id, apart)
    named = fetch_among(_NAMES, {*room.seats, *(line.author_id for line in lines), *blocked})
    users = {user.pk: user for user in map(_NAMED.load, named)}
    return {
        "type": "chat_log",
        "user": user_id,
        "may_say": "nothing" if user_id is None else "phrases" if room.phrases_only else "anything",
        "phrases": {key: str(words) for key, words in PHRASES.items()},
        "lines": [
            _described(room, line, users[line.author_id]) for line in lines[::-1] if line.author_id in users
        ],
        "read": read_up_to(room, user_id),
        "people": _people(room, [user for user in users.values() if user.pk != user_id], blocked),
    }


def _described(room: Room, line: Line, author: User) -> dict[str, Any]:
    return {
        "id": line.pk,
        "user": line.author_id,
        "name": author.plain_name,
        "display_name": str(author),
        "seat": room.seats.get(line.author_id),
        "spectator": line.spectator,
        "phrase": line.phrase or None,
        "text": line.text or None,
    }


def _people(room: Room, users: list[User], blocked: set[int]) -> list[dict[str, Any]]:
    """Whoever is blocked is listed in every room: they can't share a table, so where else to undo it?"""
    return [
        {
            "user": user.pk,
            "name": user.plain_name,
            "display_name": str(user),
            "playing": user.pk in room.seats,
            "blocked": user.pk in blocked,
        }
        for user in sorted(users, key=lambda user: (user.pk not in room.seats, fold(str(user))))
    ]
