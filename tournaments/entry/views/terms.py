"""Creating, editing and publishing."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from common.refusals import refusals_in, showing_refusals
from tournaments.entry import places, publishing
from tournaments.entry.terms_form import TermsForm, WordsForm, starting_point
from tournaments.permissions import organised_or_403


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def new(request: HttpRequest) -> HttpResponse:
    online = request.GET.get("mode") != "in-person"
    form = TermsForm(request.POST or None, tournament=starting_point(online=online))
    if form.is_valid():
        with refusals_in(form):
            with transaction.atomic():
                tournament = publishing.create(by=user_of(request), terms=form.terms())
                if "publish" in request.POST:
                    publishing.publish(tournament_id=tournament.pk, by=user_of(request))
            return redirect(tournament)
    context = {"form": form, "online": online, "most": publishing.MAX_UNFINISHED}
    return render(request, "tournaments/entry/new.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def edit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = organised_or_403(request, tournament_id)
    started = tournament.status not in places.BEFORE_THE_START
    form = (WordsForm if started else TermsForm)(request.POST or None, tournament=tournament)
    if form.is_valid():
        with refusals_in(form):
            publishing.edit(tournament_id=tournament_id, by=user_of(request), terms=form.terms())
            if started and "format" in request.POST:
                messages.warning(request, _("After the start, only the name and the description can change."))
            return redirect(tournament)
    context = {"form": form, "tournament": tournament, "started": started}
    return render(request, "tournaments/entry/edit.html", context)


@post_only
@account_required
def publish(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = organised_or_403(request, tournament_id)
    with showing_refusals(request):
        publishing.publish(tournament_id=tournament_id, by=user_of(request))
        return redirect(tournament)
    return redirect("tournaments:edit", tournament_id)


@post_only
@account_required
def delete(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = organised_or_403(request, tournament_id)
    with showing_refusals(request):
        publishing.delete_draft(tournament_id=tournament_id, by=user_of(request))
        return redirect("tournaments:list")
    return redirect(tournament)
