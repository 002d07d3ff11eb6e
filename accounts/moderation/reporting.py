"""Reporting people to staff, wherever they were met."""

from django.dispatch import Signal
from django.utils.translation import gettext_lazy

from accounts.models import Report, User
from accounts.models.users import one_at_a_time
from accounts.moderation.subjects import Subject
from common.ratelimit import DAY, Rate

MAX_NOTE = 500
REPORTS = Rate("reports", 10, DAY, gettext_lazy("You can send at most %(limit)s reports a day."))

#: Sent with `report` inside the transaction that makes it.
reporting = Signal()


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
