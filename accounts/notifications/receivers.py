"""What blocks, suspensions, deletions and exports do with notifications."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import Block, User
from accounts.moderation.suspension import suspending
from accounts.notifications.inbox import remove
from accounts.notifications.models import Notification
from accounts.notifications.wording import worded
from accounts.personal_data import deleting_account, exported


@receiver(post_save, sender=Block)
def silence_each_other(instance: Block, **signal: object) -> None:
    one, other = instance.blocker_id, instance.blocked_id
    remove(Notification.objects.filter(Q(user=one, sender=other) | Q(user=other, sender=one)))


@receiver([suspending, deleting_account])
def empty_inbox(user: User, **signal: object) -> None:
    remove(user.notifications.all())


@receiver(deleting_account)
def forget_choices(user: User, **signal: object) -> None:
    user.notification_choices.all().delete()


@exported("notifications")
def _notifications(user: User) -> Iterable[Mapping[str, Any]]:
    rows = user.notifications.order_by("pk")
    texts = dict(worded(rows))
    for row in rows:
        facts = {name: getattr(row, name) for name in ("kind", "url", "created_at", "read_at")}
        yield {**facts, "text": texts.get(row, "")}


@exported("notification_choices")
def _choices(user: User) -> Iterable[Mapping[str, Any]]:
    return user.notification_choices.order_by("kind", "channel").values("kind", "channel", "wanted")
