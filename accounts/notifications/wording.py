"""Putting notifications into words, when they are read or sent: so in the reader's language and zone."""

import logging
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart_from_each
from accounts.notifications.kinds import KINDS, Facts
from accounts.notifications.models import MAX_KEPT, Notification

logger = logging.getLogger(__name__)


class Name(NamedTuple):
    """All that is shown of a user, as a value."""

    shown: str
    is_bot: bool

    def __str__(self) -> str:
        return User(username=self.shown, is_bot=self.is_bot).marked_name


class Names(NamedTuple):
    """Of a notification's sender, and of the ids in its fact `people`. None is a deleted user."""

    sender: Name | None
    people: tuple[Name | None, ...]


def readable() -> QuerySet[Notification]:
    """Newest first. One of a kind that this release doesn't know is left to grow old unseen."""
    return Notification.objects.filter(kind__in=KINDS).order_by("-pk")


def with_names(notifications: Iterable[Notification]) -> list[tuple[Notification, Names]]:
    """Two queries at most. Whoever a block keeps from the reader is left out, and so is what they sent."""
    rows = [row for row in notifications if row.kind in KINDS]
    named = {key for row in rows for key in (row.sender_id, *row.facts.get("people", ())) if key}
    users = User.objects.filter(pk__in=named, is_deleted=False).values_list(
        "pk", "username", "display_name", "is_bot"
    )
    names: dict[int | None, Name] = {key: Name(shown or name, is_bot) for key, name, shown, is_bot in users}
    apart = kept_apart_from_each(named)

    def people(row: Notification) -> tuple[Name | None, ...]:
        return tuple(names.get(key) for key in row.facts.get("people", ()) if key not in apart[row.user_id])

    return [
        (row, Names(names.get(row.sender_id), people(row)))
        for row in rows
        if row.sender_id not in apart[row.user_id]
    ]


def text_of(kind: str, facts: Facts, names: Names) -> str:
    """One line of plain text. The kind's function finds two more facts: `sender`, and `people`'s `names`."""
    sender, *people = (str(name or _("Deleted player")) for name in (names.sender, *names.people))
    try:
        return " ".join(KINDS[kind].word({**facts, "sender": sender, "names": people}).splitlines())
    except Exception:  # such as on another release's facts, which must not shut a whole inbox
        logger.exception("Could not word a notification of the kind %s", kind)
        return str(KINDS[kind].label)


def worded(notifications: Iterable[Notification]) -> list[tuple[Notification, str]]:
    """Each that may be shown, with its text in the active language and zone."""
    return [(row, text_of(row.kind, row.facts, names)) for row, names in with_names(notifications)]


def listing(user_id: int) -> list[dict[str, Any]]:
    """A user's inbox, as the API gives it."""
    return [
        {
            "id": row.pk,
            "kind": row.kind,
            "read": row.read_at is not None,
            "text": text,
            "url": row.url,
            "match": row.match_id or None,
        }
        for row, text in worded(readable().filter(user=user_id)[:MAX_KEPT])
    ]
