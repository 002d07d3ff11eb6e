"""Creating, editing and publishing."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from common.refusals import refusals_in, showing_refusals
from tournaments.entry import places, publishing
from tournaments.entry.terms.forms import TermsForm
from tournaments.entry.terms.league_form import LeagueForm
from tournaments.entry.terms.presets import Preset, starting_point
from tournaments.entry.terms.words_form import WordsForm
from tournaments.models import Season, Tournament
from tournaments.permissions import organised_or_403


def terms_form(request: HttpRequest, tournament: Tournament) -> TermsForm:
    kind = LeagueForm if tournament.over_weeks else TermsForm
    return kind(request.POST or None, tournament=tournament, by=user_of(request))


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def new(request: HttpRequest) -> HttpResponse:
    preset = next((each for each in Preset if each == request.GET.get("mode")), Preset.ONLINE)
    blank = starting_point(preset, user_of(request))
    seasons = Season.open_to(user_of(request).pk)
    blank.season = next((each for each in seasons if each.pk == request.GET.get("season")), None)
    form = terms_form(request, blank)
    if form.is_valid():
        with refusals_in(form):
            with transaction.atomic():
                tournament = publishing.create(by=user_of(request), terms=form.terms())
                if "publish" in request.POST:
                    publishing.publish(tournament_id=tournament.pk, by=user_of(request))
            return (
                redirect("tournaments:import", tournament.pk)
                if tournament.over_weeks
                else redirect(tournament)
            )
    context = {"form": form, "preset": preset, "presets": list(Preset), "most": publishing.MAX_UNFINISHED}
    return render(request, "tournaments/entry/new.html", context)


@require_safe
@account_required
def dates(request: HttpRequest, tournament_id: str = "") -> HttpResponse:
    """The part of a league's form that shows its calendar, for what has been typed so far."""
    user = user_of(request)
    league = (
        organised_or_403(request, tournament_id) if tournament_id else starting_point(Preset.LEAGUE, user)
    )
    form = LeagueForm(request.GET, tournament=league, by=user)
    return render(request, "tournaments/entry/dates.html", {"preview": form.preview()})


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def edit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = organised_or_403(request, tournament_id)
    started = tournament.status not in places.BEFORE_THE_START
    form = (
        WordsForm(request.POST or None, tournament=tournament, by=user_of(request))
        if started
        else terms_form(request, tournament)
    )
    if form.is_valid():
        with refusals_in(form):
            publishing.edit(tournament_id=tournament_id, by=user_of(request), terms=form.terms())
            if started and "game" in request.POST:
                messages.warning(request, _("After the start, the way that it is played can't change."))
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
