"""Blocking and reporting people, wherever they were met."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, Report, User

MAX_BLOCKS = 200
MAX_NOTE = 500
REPORTS_A_DAY = 10


class Declined(Exception):
    """A code for programs, and a translated message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def in_good_standing(user_id: int | None) -> User:
    """Read afresh each time, since a socket stays open for a moment after its account is suspended."""
    if user_id is None:
        raise Declined("unauthorized", _("Log in to do that."))
    if (user := User.objects.filter(pk=user_id, is_active=True).first()) is None:
        raise Declined("forbidden", _("Your account is suspended."))
    return user


@contextmanager
def one_at_a_time(user: User) -> Iterator[None]:
    """A transaction in which counting a user's rows and adding one can't race with another tab."""
    with transaction.atomic():
        # `no_key` leaves the user's moves and seats free to refer to the row meanwhile.
        User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
        yield


def block(*, blocker: User, blocked: User) -> None:
    with one_at_a_time(blocker):
        if blocker.blocks.exclude(blocked=blocked).count() >= MAX_BLOCKS:
            message = _("You can block at most %(limit)s people. Unblock someone first.")
            raise Declined("too_many", message % {"limit": MAX_BLOCKS})
        Block.objects.get_or_create(blocker=blocker, blocked=blocked)


def unblock(*, blocker: User, blocked_id: int) -> None:
    blocker.blocks.filter(blocked=blocked_id).delete()


def report(*, reporter: User, reported: User, reason: str, note: str, page: str, evidence: str) -> None:
    """Safe to repeat: the same report is queued once."""
    facts = {"reported": reported, "reason": reason, "note": note, "page": page, "evidence": evidence}
    with one_at_a_time(reporter):
        made = reporter.reports_made
        if made.filter(status=Report.Status.WAITING, **facts).exists():
            return
        if made.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= REPORTS_A_DAY:
            message = _("You can send at most %(limit)s reports a day.")
            raise Declined("rate_limited", message % {"limit": REPORTS_A_DAY})
        made.create(**facts)
