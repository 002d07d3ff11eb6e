"""How long lines are kept: a week, which in a room that waits counts from the end of its match."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.chat.models import DAYS_KEPT, MAX_DAYS_HELD, Bookmark, Line, Room


def hold_for_new_line(room: Room) -> datetime | None:
    if not room.waits:
        return None
    return timezone.now() + timedelta(days=DAYS_KEPT if room.over else MAX_DAYS_HELD)


def release(room_key: str) -> None:
    Line.objects.filter(room=room_key).update(held_until=timezone.now() + timedelta(days=DAYS_KEPT))


def forget_old() -> None:
    now = timezone.now()
    Line.objects.filter(said_at__lt=now - timedelta(days=DAYS_KEPT)).exclude(held_until__gt=now).delete()
    Bookmark.objects.exclude(Exists(Line.objects.filter(room=OuterRef("room")))).delete()
