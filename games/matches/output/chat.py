"""Which room holds a match's chat, and whether any of it waits to be read."""

from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Concat

from games.chat.unread import has_unread

_PREFIX = "match."
#: The feeds' topic for a line that was said or read at a table that is not live.
UNREAD_CHAT = "unread_chat"


def room_key(match_id: str) -> str:
    return _PREFIX + match_id


def unread_chat(*, user: str = "user", match: str = "match") -> Exists:
    """An annotation for seats, or for other rows whose fields of these names hold a player and a match."""
    return has_unread(user=user, room=Concat(Value(_PREFIX), OuterRef(match)))
