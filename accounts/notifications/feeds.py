"""The count on the header's bell, and the inbox's pages."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Window
from django.db.models.functions import RowNumber

from accounts.notifications.inbox import TOPIC
from accounts.notifications.kinds import KINDS
from accounts.notifications.models import Notification
from accounts.notifications.wording import Names, readable, text_of, with_names
from common.feeds import Feed, Reader, draw, users_among
from common.queries import fetch

PER_PAGE = 20
#: The bell says "9+" for any more.
MAX_COUNTED = 9

_UNREAD = f"""
    SELECT user_id, COUNT(*) FROM {Notification._meta.db_table}
    WHERE read_at IS NULL AND user_id IN ({{users}}) AND kind IN ({{kinds}}) GROUP BY user_id
"""


def count_unread(user_ids: Collection[int]) -> Counter[int]:
    """It names even a crowd, since those who are away have far more unread than those who are here."""
    if not user_ids:
        return Counter()
    sql = _UNREAD.format(users=", ".join(["%s"] * len(user_ids)), kinds=", ".join(["%s"] * len(KINDS)))
    return Counter(dict(fetch(sql, *user_ids, *KINDS)))


def _read_counts(readers: Collection[Reader]) -> dict[Reader, int]:
    counts = count_unread(users_among(readers))
    return {reader: counts[reader.user_id] for reader in readers if reader.user_id}


def _render_count(count: int) -> str:
    return draw("notifications/unread.html", {"count": count, "most": MAX_COUNTED})


UNREAD = Feed("unread", read=_read_counts, render=_render_count, topic=TOPIC, pace=1)


class Entry(NamedTuple):
    id: int
    kind: str
    facts: str
    names: Names
    link: str
    created_at: datetime
    read: bool

    @property
    def text(self) -> str:
        return text_of(self.kind, json.loads(self.facts), self.names)


class Page(NamedTuple):
    number: int
    entries: tuple[Entry, ...]
    has_next: bool
    #: "Mark all as read" goes up to this one, and so spares any that comes meanwhile. 0 if all are read.
    newest: int


def _read_pages(readers: Collection[Reader]) -> dict[Reader, Page]:
    user_ids = users_among(readers)
    needed = max((int(reader.args[0]) for reader in readers), default=0) * PER_PAGE + 1
    placed = readable().annotate(place=Window(RowNumber(), partition_by="user", order_by="-pk"))
    inboxes = defaultdict(list)
    for row, names in with_names(placed.filter(user__in=user_ids, place__lte=needed)):
        inboxes[row.user_id].append(
            Entry(row.pk, row.kind, json.dumps(row.facts), names, row.link, row.created_at, bool(row.read_at))
        )
    unread = count_unread(user_ids)

    def page(user_id: int, asked: int) -> Page:
        entries = inboxes[user_id]
        number = min(asked, max(len(entries) - 1, 0) // PER_PAGE + 1)
        end = number * PER_PAGE
        newest = entries[0].id if entries and unread[user_id] else 0
        return Page(number, tuple(entries[end - PER_PAGE : end]), len(entries) > end, newest)

    return {reader: page(reader.user_id, int(reader.args[0])) for reader in readers if reader.user_id}


def _render_page(page: Page) -> str:
    return draw("notifications/entries.html", {"page": page})


INBOX = Feed("inbox", read=_read_pages, render=_render_page, args="[1-9][0-9]?", topic=TOPIC, pace=1)
