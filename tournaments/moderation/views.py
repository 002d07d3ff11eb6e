"""The page on which anyone reports an event, a season or a part of one. It leads staff to the same things."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from accounts.moderation.reporting import MAX_NOTE, report_subject
from accounts.moderation.subjects import Subject
from accounts.names import fold
from common.refusals import refusals_in
from games.web.profiles.views import ReportForm
from tournaments.moderation.subjects import AnnouncementSubject, EventSubject, SeasonSubject, typed_names_of
from tournaments.permissions import season_or_404, visible_or_404

#: Of an announcement, in the list to choose from.
CHARACTERS_SHOWN = 60


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def report_event(request: HttpRequest, tournament_id: str) -> HttpResponse:
    event = visible_or_404(request, tournament_id)
    typed = [name for each in event.entrants.prefetch_related("members") for name in typed_names_of(each)]
    parts: dict[str, Sequence[Subject]] = {
        _("Announcements"): list(map(AnnouncementSubject, event.shown_announcements())),
        _("Names on the list"): sorted(typed, key=lambda each: fold(each.text)),
    }
    return _report(request, EventSubject(event), parts)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def report_season(request: HttpRequest, season_id: str) -> HttpResponse:
    return _report(request, SeasonSubject(season_or_404(season_id)), {})


class SubjectReportForm(ReportForm):
    def __init__(self, data: Any, whole: Subject, parts: Mapping[str, Sequence[Subject]]) -> None:
        super().__init__(data)
        groups = {str(whole.label): [whole], **parts}
        self._subjects = {_value(each): each for group in groups.values() for each in group}
        self._whole = whole
        self.fields["note"].help_text = _("Up to %(most)s characters.") % {"most": MAX_NOTE}
        if len(self._subjects) > 1:
            self.fields["about"] = forms.ChoiceField(
                label=_("What is it about?"),
                help_text=_("To report a player who has an account, go to their profile."),
                choices={label: _options(group) for label, group in groups.items() if group},
                error_messages={"invalid_choice": _("That is no longer there.")},
            )
            self.order_fields(["about"])

    @property
    def subject(self) -> Subject | None:
        return self._subjects.get(self["about"].value()) if "about" in self.fields else self._whole


def _value(subject: Subject) -> str:
    return f"{subject.kind}:{subject.key}"


def _options(subjects: Sequence[Subject]) -> dict[str, str]:
    return {_value(each): Truncator(each.text).chars(CHARACTERS_SHOWN) for each in subjects}


def _report(request: HttpRequest, whole: Subject, parts: Mapping[str, Sequence[Subject]]) -> HttpResponse:
    user = user_of(request)
    form = SubjectReportForm(request.POST if request.method == "POST" else None, whole, parts)
    moderates = user.is_staff and user.has_perm("accounts.change_report")
    if form.subject and moderates and "moderate" in request.POST:
        return redirect(form.subject.staff_url)
    if form.is_valid() and form.subject:
        with refusals_in(form):
            said = form.cleaned_data
            report_subject(form.subject, reporter=user, reason=said["reason"], note=said["note"])
            messages.success(request, _("Thank you. The staff will look into your report."))
            return redirect(whole.url)
    context = {"whole": whole, "form": form, "moderates": moderates}
    return render(request, "tournaments/moderation/report.html", context)
