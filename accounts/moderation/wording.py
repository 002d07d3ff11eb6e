"""An act in words, in the active language and zone."""

from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Act
from accounts.moderation.subjects import SUBJECTS, Remedy, remedy_of


def with_terms(told: str, *, until: datetime | None, reason: str) -> str:
    """What was done, then until when and why."""
    sentences = [told]
    if until:
        moment = timezone.localtime(until)
        when = {"day": date_format(moment, "DATE_FORMAT"), "time": f"{moment:%H:%M} ({moment:%Z})"}
        sentences.append(_("It ends on %(day)s at %(time)s.") % when)
    if reason:
        sentences.append(_("Reason: %(reason)s") % {"reason": reason})
    return " ".join(sentences)


def told_of(kind: str, remedy_name: str) -> str:
    remedy = remedy_of(kind, remedy_name)
    return str(remedy.told) if remedy else _("The staff have made a decision that concerns you.")


@dataclass(frozen=True)
class Entry:
    """An act, for templates."""

    act: Act

    @property
    def remedy(self) -> Remedy | None:
        return remedy_of(self.act.subject_kind, self.act.remedy)

    @property
    def told(self) -> str:
        return told_of(self.act.subject_kind, self.act.remedy)

    @property
    def in_full(self) -> str:
        return with_terms(self.told, until=self.act.until, reason=self.act.reason)

    @property
    def subject_label(self) -> str:
        subject = SUBJECTS.get(self.act.subject_kind)
        return str(subject.label) if subject else ""

    @property
    def staff_url(self) -> str:
        return reverse("admin:moderate", args=[self.act.subject_kind, self.act.subject_key])

    @property
    def is_over(self) -> bool:
        return bool(self.act.ended_at or (self.act.until and self.act.until <= timezone.now()))
