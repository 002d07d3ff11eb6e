"""Putting notifications into words, when they are read or sent: so in the reader's language and zone."""

import logging
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from accounts.notifications.kinds import KINDS, Facts
from accounts.notifications.models import Notification

logger = logging.getLogger(__name__)

MOST_KEPT = 200


class Worded(NamedTuple):
    notification: Notification
    text: str


def inbox_of(user_id: int) -> QuerySet[Notification]:
    """Newest first. One of a kind that this release doesn't know is left to grow old unseen."""
    return Notification.objects.filter(user=user_id, kind__in=KINDS).order_by("-pk")


def worded(notifications: Iterable[Notification]) -> list[Worded]:
    """One user's, as plain text in the active language and zone. Unknown kinds are left out.

    A kind's function finds two more facts: `sender`, a name, and `names`, those of the ids under `people`
    but for whoever a block keeps from the reader.
    """
    rows = [row for row in notifications if row.kind in KINDS]
    named = {key for row in rows for key in (row.sender_id, *row.facts.get("people", ())) if key}
    names = {user.pk: user.marked_name for user in User.objects.filter(pk__in=named)}
    hidden = kept_apart(rows[0].user_id) if named else set()

    def name(user_id: int | None) -> str:
        return names.get(user_id or 0) or _("Deleted player")

    def facts(row: Notification) -> Facts:
        people = [name(key) for key in row.facts.get("people", ()) if key not in hidden]
        return {**row.facts, "sender": name(row.sender_id), "names": people}

    return [Worded(row, _text(row, facts(row))) for row in rows if row.sender_id not in hidden]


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
        for row, text in worded(inbox_of(user_id)[:MOST_KEPT])
    ]


def _text(row: Notification, facts: Facts) -> str:
    kind = KINDS[row.kind]
    try:
        return str(kind.word(facts))
    except Exception:  # such as facts from another release, which must not shut a whole inbox
        logger.exception("Could not word notification %s, %s", row.pk, row)
        return str(kind.label)
