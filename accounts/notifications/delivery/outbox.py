"""Sends what is due, at least once.

Each new notification becomes a `Delivery` for each of its user's devices, and one for mail. A courier claims
a row, sends it outside any transaction, and only then deletes it. So a worker that dies loses nothing, and
at worst repeats the one that it was sending.

A claim lasts two minutes. Mail and each push service have their own threads.
"""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import filterfalse, product

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.notifications.choices import Choices
from accounts.notifications.delivery import mail, push
from accounts.notifications.delivery.couriers import Couriers
from accounts.notifications.delivery.failures import TryLater, Undeliverable
from accounts.notifications.delivery.models import MAIL, Delivery, Device, GatheredMail
from accounts.notifications.delivery.night import after_the_night
from accounts.notifications.delivery.push_services import service_of
from accounts.notifications.kinds import KINDS
from accounts.notifications.models import Channel, Notification
from accounts.notifications.wording import worded
from accounts.preferences import as_read_by
from accounts.presence import is_looking

logger = logging.getLogger(__name__)

#: Longer than the slowest send.
CLAIMED_FOR = timedelta(minutes=2)
#: Each wait is twice the last, so they come to 34 hours.
FIRST_WAIT, MAX_TRIES = timedelta(minutes=1), 12
#: A mail of a gathered kind waits this long for others, and this long after the last such mail.
GATHERS_FOR, BETWEEN_GATHERED = timedelta(minutes=15), timedelta(hours=4)
#: A push of such a kind waits only this long, for a reader who is on their way to its page.
SETTLES_FOR = timedelta(seconds=10)
#: What can wait but lapses sooner than this, such as a live challenge, is for whoever happens to be about.
FLEETING = timedelta(minutes=30)
#: The night holds nothing back that would leave its reader less than this.
TIME_TO_ACT = timedelta(hours=2)
THREADS_A_PUSH_SERVICE = 3
#: In one transaction, which on SQLite every move waits for.
POSTED_AT_ONCE = 100


def deliver() -> None:
    """Waits for no mail server or push service. With nothing to do, it is one query."""
    new = (_new(channel).values("pk") for channel in Channel)
    if due().values("pk").union(*new, all=True).exists():
        post()
        for route, count in due().values_list("route").annotate(Count("pk")):
            _couriers.send_out(route, threads=1 if route == MAIL else min(count, THREADS_A_PUSH_SERVICE))


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def post() -> None:
    """Puts the new notifications in the outbox. One whose row is busy is left for the next round."""
    for channel, address in ((Channel.PUSH, _to_devices), (Channel.MAIL, _to_mailboxes)):
        while True:
            with transaction.atomic():
                new = list(_new(channel).select_for_update(skip_locked=True)[:POSTED_AT_ONCE])
                Notification.objects.filter(pk__in=[row.pk for row in new]).update(
                    **{f"{channel}_due_at": None}
                )
                Delivery.objects.bulk_create(address([row for row in new if _is_news(row)]))
            if len(new) < POSTED_AT_ONCE:
                break


def send_next(route: str) -> bool:
    """Whether anything was due."""
    claimed = _claim(route)
    if not claimed:
        return False
    rows = Delivery.objects.filter(pk__in=[row.pk for row in claimed])
    try:
        later = _send(claimed)
    except TryLater as failure:
        logger.warning("Can't send a notification by %s just now: %s", route, failure)
        _try_later(claimed, failure.wait)
    except Undeliverable as failure:
        logger.error("A notification by %s was refused for good: %s", route, failure)
        rows.delete()
    except Exception:
        logger.exception("Could not send %s", claimed[0])
        _try_later(claimed)
    else:
        if later:
            rows.update(due_at=later, claimed=False)
        else:
            rows.delete()
    return True


_couriers = Couriers(send_next)


def _new(channel: str) -> QuerySet[Notification]:
    return Notification.objects.filter(**{f"{channel}_due_at__isnull": False})


def _is_news(notification: Notification) -> bool:
    too_late = notification.due_at and notification.due_at <= timezone.now()
    seen = notification.read_at or is_looking(notification.user_id, notification.url)
    return notification.kind in KINDS and not too_late and not seen


def _is_fleeting(row: Notification) -> bool:
    return KINDS[row.kind].can_wait and row.due_at is not None and row.due_at - row.created_at < FLEETING


def _held_until(row: Notification) -> datetime | None:
    """The end of the night in the active zone, for what can wait so long or is not worth waking for."""
    now = timezone.now()
    morning = after_the_night(now, timezone.get_current_timezone())
    lapses_first = row.due_at and row.due_at < morning + TIME_TO_ACT and not _is_fleeting(row)
    return morning if morning > now and KINDS[row.kind].can_wait and not lapses_first else None


def _to_devices(new: list[Notification]) -> Iterator[Delivery]:
    now = timezone.now()
    devices = Device.objects.filter(user__in={row.user_id for row in new})
    for row, device in product(new, devices):
        if row.user_id == device.user_id and (route := service_of(device.endpoint)):
            due_at = now + SETTLES_FOR if row.kind in _gathered_kinds() else now
            yield Delivery(notification=row, device=device, route=route, due_at=due_at)


def _to_mailboxes(new: list[Notification]) -> Iterator[Delivery]:
    now = timezone.now()
    earlier = GatheredMail.objects.filter(user__in={row.user_id for row in new})
    not_before = {last.user_id: last.sent_at + BETWEEN_GATHERED for last in earlier}
    for row in filterfalse(_is_fleeting, new):
        with_others = max(now + GATHERS_FOR, not_before.get(row.user_id, now))
        yield Delivery(
            notification=row, route=MAIL, due_at=with_others if row.kind in _gathered_kinds() else now
        )


def _gathered_kinds() -> list[str]:
    return [kind.name for kind in KINDS.values() if kind.gathered and kind.can_wait]


@transaction.atomic
def _claim(route: str) -> list[Delivery]:
    """The one that is longest due, with any that go in the same mail."""
    now = timezone.now()
    first = due().filter(route=route).order_by("due_at", "pk").select_for_update().first()
    if first is None:
        return []
    claimed = [first]
    gathered = Notification.objects.filter(kind__in=_gathered_kinds())
    if route == MAIL and (head := gathered.filter(pk=first.notification_id).first()):
        others = Delivery.objects.filter(route=MAIL, notification__in=gathered.filter(user=head.user_id))
        free = others.filter(Q(claimed=False) | Q(due_at__lte=now)).exclude(pk=first.pk)
        claimed += free.select_for_update(skip_locked=True)
    Delivery.objects.filter(pk__in=[row.pk for row in claimed]).update(claimed=True, due_at=now + CLAIMED_FOR)
    return claimed


def _send(claimed: list[Delivery]) -> datetime | None:
    """Sends whatever of it is still worth telling, or gives the time until which it must wait."""
    first, now = claimed[0], timezone.now()
    channel = Channel.MAIL if first.route == MAIL else Channel.PUSH
    rows = Notification.objects.filter(pk__in=[row.notification_id for row in claimed], user__is_active=True)
    news = list(
        filter(_is_news, rows.select_related("user").order_by(F("due_at").asc(nulls_last=True), "pk"))
    )
    choices = Choices({row.user_id for row in news})
    news = [row for row in news if choices.wants(row.user_id, row.kind, channel)]
    if not news:
        return None
    user = news[0].user
    with as_read_by(user):
        if morning := _held_until(news[0]):
            return morning
        if not (told := worded(news)):
            return None
        if channel == Channel.MAIL:
            mail.send(user, told)
            if news[0].kind in _gathered_kinds():
                GatheredMail.objects.update_or_create({"sent_at": now}, user=user)
        elif device := user.devices.filter(pk=first.device_id or 0).first():
            if device.paused_until and device.paused_until > now:
                return device.paused_until
            push.send(device, *told[0])
    return None


def _try_later(claimed: list[Delivery], at_least: timedelta = timedelta()) -> None:
    for delivery in claimed:
        row, failures = Delivery.objects.filter(pk=delivery.pk), delivery.failures + 1
        if failures < MAX_TRIES:
            wait = max(at_least, FIRST_WAIT * 2**delivery.failures)
            row.update(failures=failures, claimed=False, due_at=timezone.now() + wait)
        else:
            logger.error("Gave up %s after %s tries. It is still in the inbox.", delivery, failures)
            row.delete()
