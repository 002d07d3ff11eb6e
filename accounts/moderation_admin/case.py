"""The page on which staff see a report or a subject, and do all that they decide about it at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.callers import user_of
from accounts.models import Act, Report, User
from accounts.models.moderation import MAX_REASON
from accounts.moderation import acts
from accounts.moderation.players import Player
from accounts.moderation.subjects import Remedy, Subject, find
from accounts.moderation.wording import Entry
from common.refusals import Refusal, refusals_in

#: In hours. With none, it lasts until it is undone.
DURATIONS = {
    1: _("For an hour"),
    24: _("For a day"),
    3 * 24: _("For 3 days"),
    7 * 24: _("For a week"),
    30 * 24: _("For 30 days"),
    0: _("With no end"),
}
HISTORY_LENGTH = 30


def _field_for(remedy: Remedy) -> forms.Field:
    if remedy.asks == "name":
        hint = forms.TextInput({"placeholder": _("New name"), "autocomplete": "off"})
        return forms.CharField(label=remedy.label, required=False, max_length=200, widget=hint)
    if remedy.asks == "duration":
        return forms.ChoiceField(
            label=remedy.label, required=False, choices=[("", _("No")), *DURATIONS.items()]
        )
    return forms.BooleanField(label=remedy.label, required=False)


@dataclass(frozen=True)
class Section:
    subject: Subject
    fields: list[forms.BoundField]
    parts: list["Section"]


class DecisionForm(forms.Form):
    """A field for each remedy of each subject, and one reason for them all."""

    reason = forms.CharField(
        label=_("Reason"),
        max_length=MAX_REASON,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("The people concerned will read it. They are not told who reported or who decided."),
    )

    def __init__(self, data: Any, *, subjects: list[Subject], staff: User) -> None:
        super().__init__(data, label_suffix="")
        self.staff = staff
        self.offers: dict[str, tuple[Subject, Remedy]] = {}
        self.sections = [self._section(subject, subject.parts()) for subject in subjects]

    def _section(self, subject: Subject, parts: Any = ()) -> Section:
        inner = [self._section(part) for part in parts]
        return Section(subject, list(self._fields_for(subject)), inner)

    def _fields_for(self, subject: Subject) -> Iterator[forms.BoundField]:
        for remedy in subject.remedies:
            name = f"{subject.kind}-{subject.key}-{remedy.name}"
            # What was asked for on an older page gets its own answer, and is not passed over in silence.
            if acts.may(self.staff, subject, remedy) and (self.data.get(name) or remedy.offered(subject)):
                self.fields[name] = _field_for(remedy)
                self.offers[name] = subject, remedy
                yield self[name]

    def clean_reason(self) -> str:
        return " ".join(self.cleaned_data["reason"].split())

    def clean(self) -> None:
        if not (self.errors or self._chosen()):
            raise forms.ValidationError(_("Choose at least one thing to do."))

    def _chosen(self) -> dict[str, Any]:
        return {name: answer for name in self.offers if (answer := self.cleaned_data.get(name))}

    def carry_out(self, report: Report | None) -> None:
        """All of it or, with an error on the form, none."""
        chosen = self._chosen()
        with refusals_in(self), transaction.atomic():
            acts.lock(*(self.offers[name][0] for name in chosen))
            for name, answer in chosen.items():
                subject, remedy = self.offers[name]
                try:
                    acts.do(
                        subject,
                        remedy.name,
                        staff=self.staff,
                        reason=self.cleaned_data["reason"],
                        name=answer if remedy.asks == "name" else "",
                        duration=timedelta(hours=int(answer)) if remedy.asks == "duration" else None,
                        report=report,
                    )
                except Refusal as refusal:
                    raise Refusal(refusal.code, f"{remedy.label}: {refusal.message}") from None


def logged_acts() -> QuerySet[Act]:
    return Act.objects.select_related("staff", "undone_by").prefetch_related("people").order_by("-pk")


def report_page(request: HttpRequest, report: Report) -> HttpResponse:
    found = find(report.subject_kind, report.subject_key), Player.find(str(report.reported_id))
    others = report.reported.reports.filter(status=Report.Status.WAITING).exclude(pk=report.pk)
    context = {
        "title": gettext("Report #%(number)s") % {"number": report.pk},
        "others": others.order_by("pk")[:10],
    }
    return _page(request, [each for each in found if each], report, context)


def subject_page(request: HttpRequest, subject: Subject) -> HttpResponse:
    answers_for_it = subject.remedies and not isinstance(subject, Player)
    player = Player.find(str(subject.responsible.pk)) if answers_for_it else None
    return _page(request, [subject, player] if player else [subject], None, {"title": gettext("Moderate")})


def _page(
    request: HttpRequest, subjects: list[Subject], report: Report | None, context: dict[str, Any]
) -> HttpResponse:
    """The player comes last, because a suspension locks matches, and those follow tournaments."""
    data = request.POST if request.method == "POST" else None
    form = DecisionForm(data, subjects=subjects, staff=user_of(request))
    if form.is_valid():
        form.carry_out(report)
        if not form.errors:
            messages.success(request, gettext("Done. It is in the log, where you can undo it."))
            return redirect(request.path)
    about = Q(report=report) if report else Q(pk=None)
    for section in form.sections:
        shown = [section.subject, *(part.subject for part in section.parts)]
        for kind in {each.kind for each in shown}:
            about |= Q(subject_kind=kind, subject_key__in=[each.key for each in shown if each.kind == kind])
        if isinstance(section.subject, Player):
            about |= Q(pk__in=section.subject.user.moderation_acts.all())
    history = [Entry(act) for act in logged_acts().filter(about)[:HISTORY_LENGTH]]
    context = {
        **admin.site.each_context(request),
        **context,
        "form": form,
        "report": report,
        "history": history,
    }
    return render(request, "moderation/case.html", context)
