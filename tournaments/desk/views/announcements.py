"""The page on which organisers post announcements and remove them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from accounts.decorators import post_only
from common.refusals import refusals_in, showing_refusals
from tournaments.desk import announcements
from tournaments.desk.forms import AnnouncementForm
from tournaments.models import Tournament
from tournaments.permissions import for_organisers


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def announce(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = AnnouncementForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_in(form, "text"):
            announcements.post(tournament_id=tournament.pk, by=user_of(request), **form.cleaned_data)
            messages.success(request, _("The announcement was posted."))
            return redirect(request.path)
    context = {
        "tournament": tournament,
        "form": form,
        "posted": tournament.shown_announcements().select_related("author"),
    }
    return render(request, "tournaments/desk/announcements.html", context)


@post_only
@for_organisers
def remove(request: HttpRequest, tournament: Tournament, announcement_id: int) -> HttpResponse:
    with showing_refusals(request):
        announcements.remove(
            tournament_id=tournament.pk, by=user_of(request), announcement_id=announcement_id
        )
        messages.success(request, _("The announcement was removed."))
    return redirect("tournaments:desk_announcements", tournament.pk)
