"""Blocking and reporting people, wherever they were met."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Block, Follow, Report, User
from accounts.moderation.subjects import Subject
from common.ratelimit import DAY, Rate
from common.refusals import Refusal

MAX_BLOCKS = 200
MAX_NOTE = 500
REPORTS = Rate("reports", 10, DAY, gettext_lazy("You can send at most %(limit)s reports a day."))

#: Sent with `report` inside the transaction that makes it.
reporting = Signal()


def in_good_standing(user_id: int | None) -> User:
    """Read afresh each time, since a socket stays open for a moment after its account is suspended."""
    if user_id is None:
        raise Refusal("unauthorized", _("Log in to do that."))
    if (user := User.objects.filter(pk=user_id, is_active=True).first()) is None:
        raise Refusal("forbidden", _("Your account is suspended."))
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
            raise Refusal("too_many", message % {"limit": MAX_BLOCKS})
        Block.objects.get_or_create(blocker=blocker, blocked=blocked)
        Follow.objects.filter(follower__in=[blocker, blocked], followed__in=[blocker, blocked]).delete()


def unblock(*, blocker: User, blocked_id: int) -> None:
    blocker.blocks.filter(blocked=blocked_id).delete()


def report(
    *,
    reporter: User,
    reported: User,
    reason: str,
    note: str,
    page: str,
    evidence: str,
    subject_kind: str = "",
    subject_key: str = "",
) -> None:
    """Safe to repeat: the same report is queued once."""
    facts = {"reported": reported, "reason": reason, "note": note, "page": page, "evidence": evidence}
    facts |= {"subject_kind": subject_kind, "subject_key": subject_key}
    with one_at_a_time(reporter):
        made = reporter.reports_made
        if made.filter(status=Report.Status.WAITING, **facts).exists():
            return
        REPORTS.check_rows(made.all(), "created_at")
        reporting.send(Report, report=made.create(**facts))


def report_subject(subject: Subject, *, reporter: User, reason: str, note: str) -> None:
    """Its words are copied, since whoever wrote them may change them before staff look."""
    report(
        reporter=reporter,
        reported=subject.responsible,
        reason=reason,
        note=note,
        page=subject.url,
        evidence=subject.evidence,
        subject_kind=subject.kind,
        subject_key=subject.key,
    )
