"""Doing and undoing what staff decide. Each act is logged, and told, in its own transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Act, Report, User
from accounts.moderation.subjects import SUBJECTS, Remedy, Subject, find, remedy_of
from common.refusals import Refusal

#: Sent with `act` inside the transaction that does or undoes it.
acting = Signal()
#: Sent with `report` inside the transaction that upholds or dismisses it.
settling = Signal()

#: The same act again within this time is a double tap.
REPEATED_WITHIN = timedelta(seconds=10)


def acts_on(kind: str, key: object) -> QuerySet[Act]:
    return Act.objects.filter(subject_kind=kind, subject_key=str(key))


def in_force(kind: str, key: object) -> QuerySet[Act]:
    return acts_on(kind, key).filter(Q(until=None) | Q(until__gt=timezone.now()), ended_at=None)


def may(staff: User, subject: Subject, remedy: Remedy) -> bool:
    return staff.has_perm(remedy.permission) and not subject.is_beyond(staff)


def do(
    subject: Subject,
    remedy_name: str,
    *,
    staff: User,
    reason: str,
    name: str = "",
    duration: timedelta | None = None,
    report: Report | None = None,
) -> Act:
    """It upholds the report. With no duration, it lasts until it is undone."""
    with _locked(subject) as subject:
        remedy = _permitted(staff, subject, remedy_name)
        now = timezone.now()
        facts = {"remedy": remedy.name, "staff": staff, "reason": reason}
        recent = in_force(subject.kind, subject.key).filter(created_at__gt=now - REPEATED_WITHIN, **facts)
        if (repeated := recent.last()) and name in subject.text:
            return repeated
        if not remedy.offered(subject):
            raise Refusal("stale", _("That has been done already, or no longer applies."))
        text, people = subject.text, set(subject.people)
        act = Act.objects.create(
            subject_kind=subject.kind,
            subject_key=subject.key,
            report=report,
            text=text,
            before=remedy.do(subject, name),
            until=now + duration if duration and remedy.asks == "duration" else None,
            **facts,
        )
        act.people.set(people)
        if report:
            settle(report, Report.Status.UPHELD)
        acting.send(Act, act=act)
    return act


def undo(act: Act, *, staff: User) -> None:
    with _locked(find(act.subject_kind, act.subject_key)) as subject:
        remedy = _permitted(staff, subject, act.remedy)
        act.refresh_from_db()
        if act.undone:
            return
        if act.ended_at:
            raise Refusal("over", _("That has ended already."))
        rivals = [each.name for each in subject.remedies if each.changes and each.changes == remedy.changes]
        if in_force(subject.kind, subject.key).filter(remedy__in=rivals, pk__gt=act.pk).exists():
            raise Refusal("stale", _("A later act changed the same thing. Undo that one first."))
        remedy.undo(subject, act.before)
        act.ended_at, act.undone, act.undone_by = timezone.now(), True, staff
        act.save(update_fields=["ended_at", "undone", "undone_by"])
        acting.send(Act, act=act)


@transaction.atomic
def settle(report: Report, status: Report.Status) -> None:
    report.status = status
    report.save(update_fields=["status"])
    settling.send(Report, report=report)


def end_expired(acts: QuerySet[Act]) -> None:
    for act in acts.filter(ended_at=None, until__lte=timezone.now()):
        subject, remedy = find(act.subject_kind, act.subject_key), remedy_of(act.subject_kind, act.remedy)
        with transaction.atomic():
            if subject:
                lock(subject)
            if Act.objects.filter(pk=act.pk, ended_at=None).update(ended_at=act.until) and subject and remedy:
                remedy.undo(subject, act.before)


def lock(*subjects: Subject) -> None:
    """The responsible users' rows, which are first in the order of locks."""
    users = User.objects.filter(pk__in={subject.responsible.pk for subject in subjects})
    list(users.select_for_update(no_key=True).order_by("pk").values_list("pk"))


@contextmanager
def _locked(subject: Subject | None) -> Iterator[Subject]:
    """The subject as it stands once no other act on it is under way."""
    with transaction.atomic():
        if subject:
            lock(subject)
            subject = SUBJECTS[subject.kind].find(subject.key)
        if subject is None:
            raise Refusal("not_found", _("That no longer exists."))
        yield subject


def _permitted(staff: User, subject: Subject, remedy_name: str) -> Remedy:
    remedy = remedy_of(subject.kind, remedy_name)
    if remedy is None or not may(staff, subject, remedy):
        raise Refusal("forbidden", _("You don't have permission to do that."))
    return remedy
