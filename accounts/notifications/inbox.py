"""Writing notifications and taking them away, in the transaction of the act that they tell of.

Callers hold the locks of matches and tournaments, and may go on to take more. So nothing here waits for
another transaction's notification, which could deadlock: what is in the way is seen to after the commit.
"""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.mail import has_mail_server
from accounts.models import User
from accounts.moderation.blocks import kept_apart_from_each
from accounts.notifications.choices import Choices
from accounts.notifications.kinds import Facts
from accounts.notifications.models import Channel, Notification
from accounts.site.current import current_site
from common.background import enqueue
from common.feeds import changed

TOPIC = "notifications"


class News(NamedTuple):
    """For one user. The fields are those of `Notification`."""

    user_id: int
    about: str
    url: str
    facts: Facts
    match_id: object = None
    due_at: datetime | None = None
    sender_id: int | None = None


def notify(
    user_ids: Iterable[int],
    kind: str,
    *,
    about: str,
    url: str,
    facts: Facts,
    match_id: object = None,
    due_at: datetime | None = None,
    sender_id: int | None = None,
) -> None:
    """Tells these users the same thing, in place of whatever they have yet to read about it."""
    notify_each(kind, [News(user_id, about, url, facts, match_id, due_at, sender_id) for user_id in user_ids])


@transaction.atomic(savepoint=False)
def notify_each(kind: str, news: Iterable[News]) -> None:
    """As `notify`, and in as few queries, where each user has news of their own."""
    rows = _rows(kind, {(each.user_id, each.about): each for each in news}.values())
    if not rows:
        return
    Notification.objects.bulk_create(rows)
    unread = Notification.objects.filter(
        user__in={row.user_id for row in rows}, about__in={row.about for row in rows}, read_at=None
    )
    newer = Notification.objects.filter(user=OuterRef("user"), about=OuterRef("about"), pk__gt=OuterRef("pk"))
    replaced = unread.filter(Exists(newer))
    remove(replaced)
    if connection.features.has_select_for_update:
        # Another transaction may be telling them of it too. The last to commit sees both rows.
        transaction.on_commit(lambda: remove(replaced), robust=True)
    if any(row.push_due_at or row.mail_due_at for row in rows):
        transaction.on_commit(partial(enqueue, "accounts.notifications.delivery.tasks.deliver"))
    changed(TOPIC)


def clear(
    about: str,
    *,
    user_ids: Collection[int] | QuerySet[Any, Any] | None = None,
    kinds: Collection[str] | None = None,
) -> None:
    """What has been acted on, or is no longer true, leaves the inbox and is not delivered."""
    rows = Notification.objects.filter(about=about)
    if user_ids is not None:
        rows = rows.filter(user__in=user_ids)
    if kinds is not None:
        rows = rows.filter(kind__in=kinds)
    remove(rows)


def remove(rows: QuerySet[Notification]) -> None:
    """One query, if there are none."""
    found = set(rows.values_list("pk", flat=True))
    if not found:
        return
    with transaction.atomic(savepoint=False):
        locking = Notification.objects.filter(pk__in=found).select_for_update(skip_locked=True)
        free = set(locking.values_list("pk", flat=True))
        Notification.objects.filter(pk__in=free).delete()
        for busy in found - free:
            transaction.on_commit(partial(_wait_to_remove, busy), robust=True)
        changed(TOPIC)


def mark_read(rows: QuerySet[Notification]) -> None:
    """What has been read is no longer pushed or mailed. It may wait, so hold no lock."""
    found = list(rows.filter(read_at=None).values_list("pk", flat=True))
    if not found:
        return
    with transaction.atomic():
        locked = Notification.objects.filter(pk__in=found).order_by("pk").select_for_update()
        Notification.objects.filter(pk__in=list(locked.values_list("pk", flat=True))).update(
            read_at=timezone.now(), push_due_at=None, mail_due_at=None
        )
        changed(TOPIC)


@transaction.atomic
def _wait_to_remove(key: int) -> None:
    if row := Notification.objects.select_for_update().filter(pk=key).first():
        row.delete()


def _rows(kind: str, news: Collection[News]) -> list[Notification]:
    """For those who may be told, each due on the channels that they want and that can reach them."""
    users = User.objects.filter(pk__in={each.user_id for each in news}, is_active=True, is_deleted=False)
    if not current_site().allows_guests:
        users = users.filter(is_guest=False)
    reachable: dict[int, dict[str, bool]] = {
        user_id: {Channel.PUSH: devices > 0, Channel.MAIL: confirmed and has_mail_server()}
        for user_id, confirmed, devices in users.values_list("pk", "email_confirmed", Count("devices"))
    }
    choices = Choices([user_id for user_id, channels in reachable.items() if any(channels.values())])
    apart = kept_apart_from_each({each.sender_id for each in news if each.sender_id})
    now = timezone.now()

    def due(user_id: int, channel: str) -> datetime | None:
        return now if reachable[user_id][channel] and choices.wants(user_id, kind, channel) else None

    return [
        Notification(
            **each._asdict() | {"match_id": str(each.match_id or "")},
            kind=kind,
            created_at=now,
            push_due_at=due(each.user_id, Channel.PUSH),
            mail_due_at=due(each.user_id, Channel.MAIL),
        )
        for each in news
        if each.user_id in reachable and each.sender_id not in apart[each.user_id]
    ]
