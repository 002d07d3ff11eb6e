"""How far each player has read in a room that waits for them, whichever device they use."""

from django.db.models import Exists, Max, OuterRef, Subquery
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce

from accounts.models import Block
from games.chat.models import Bookmark, Line, Room


def read_up_to(room: Room, user_id: int | None) -> int | None:
    """The id of the last line that they read, or None if the site keeps no place for them here."""
    if not room.keeps_place_of(user_id):
        return None
    return Bookmark.objects.filter(user=user_id, room=room.key).values_list("line", flat=True).first() or 0


def mark_read(*, room: Room, user_id: int | None, line_id: int) -> bool:
    """Whether their place moved. It never goes back, or past what has been said."""
    if not room.keeps_place_of(user_id):
        return False
    last = Line.objects.filter(room=room.key, pk__lte=line_id).aggregate(last=Max("pk"))["last"]
    if last is None:
        return False
    mark, is_new = Bookmark.objects.get_or_create(user_id=user_id, room=room.key, defaults={"line": last})
    return is_new or bool(Bookmark.objects.filter(pk=mark.pk, line__lt=last).update(line=last))


def has_unread(*, user: str, room: Combinable) -> Exists:
    """An annotation for rows with a `user` field. `room` gives a row's key, by way of OuterRef."""
    reader = OuterRef(OuterRef(user))
    place = Bookmark.objects.filter(user=reader, room=OuterRef("room")).values("line")
    return Exists(
        Line.objects.filter(room=room, spectator=False, hidden=False, held_until__isnull=False)
        .filter(pk__gt=Coalesce(Subquery(place), 0))
        .exclude(author=OuterRef(user))
        .exclude(Exists(Block.objects.filter(blocker=reader, blocked=OuterRef("author"))))
        .exclude(Exists(Block.objects.filter(blocker=OuterRef("author"), blocked=reader)))
    )
