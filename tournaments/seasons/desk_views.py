"""The pages of a season's organisers."""

from itertools import islice
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.admission.listing import may_list
from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from common.refusals import refusals_in, showing_refusals
from tournaments.models import Season, Tournament
from tournaments.permissions import for_season_organisers
from tournaments.roster import merging
from tournaments.roster.likeness import likely_doubles
from tournaments.roster.people import Join, roster_of
from tournaments.seasons import acts
from tournaments.seasons.forms import SeasonForm, posted_id, posted_text
from tournaments.seasons.views import MAX_SHOWN, season_page

MAX_DOUBLES = 20


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    blank = Season(private=not may_list(user_of(request)))
    form = SeasonForm(request.POST if request.method == "POST" else None, season=blank)
    if form.is_valid():
        with refusals_in(form):
            return redirect(
                "tournaments:season_desk", acts.create(by=user_of(request), terms=form.cleaned_data).pk
            )
    return render(request, "tournaments/seasons/new.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@for_season_organisers
def desk(request: HttpRequest, season: Season) -> HttpResponse:
    user = user_of(request)
    form = SeasonForm(request.POST if request.method == "POST" else None, season=season)
    if form.is_valid():
        with refusals_in(form):
            acts.edit(season_id=season.pk, by=user, terms=form.cleaned_data)
            messages.success(request, _("The season was saved."))
            return redirect(season)
    standing = Tournament.objects.exclude(status=Tournament.Status.CANCELLED).order_by("-starts_at")
    return season_page(
        request,
        season,
        "desk",
        form=form,
        events=standing.filter(~Q(status=Tournament.Status.DRAFT) | Q(organiser=user), season=season),
        to_add=standing.filter(organiser=user, season=None)[:MAX_SHOWN],
        is_open=Season.open_to(user.pk).filter(pk=season.pk).exists(),
        is_owner=user.pk == season.organiser_id,
    )


@post_only
@for_season_organisers
def change(request: HttpRequest, season: Season, act: str) -> HttpResponse:
    whose: dict[str, Any] = {"season_id": season.pk, "by": user_of(request)}
    with showing_refusals(request):
        match act:
            case "add":
                acts.add_event(**whose, tournament_id=posted_text(request.POST, "event"))
            case "remove":
                acts.remove_event(**whose, tournament_id=posted_text(request.POST, "event"))
            case "appoint":
                acts.appoint(**whose, name=posted_text(request.POST, "name"))
            case "dismiss":
                acts.dismiss(**whose, user_id=posted_id(request.POST, "user"))
            case "reopen":
                acts.reopen(**whose)
            case "finish":
                acts.finish(**whose)
                return redirect(season)
            case "delete":
                acts.delete(**whose)
                return redirect("tournaments:seasons")
    return redirect("tournaments:season_desk", season.pk)


@require_safe
@for_season_organisers
def roster(request: HttpRequest, season: Season) -> HttpResponse:
    found = roster_of(season)
    doubles = list(islice(likely_doubles(found), MAX_DOUBLES))
    return season_page(request, season, "roster", people=found.people, doubles=doubles)


@post_only
@for_season_organisers
def identify(request: HttpRequest, season: Season, member_id: int, act: str) -> HttpResponse:
    whose: dict[str, Any] = {"season_id": season.pk, "by": user_of(request)}
    sent = request.POST
    with showing_refusals(request):
        match act:
            case "merge":
                merging.merge(**whose, member_id=member_id, into=posted_id(sent, "other"))
                messages.success(request, _("They now count as one person. You can part them on their page."))
            case "keep_apart":
                merging.keep_apart(**whose, member_id=member_id, other_id=posted_id(sent, "other"))
            case "part":
                merging.part(**whose, join=Join(posted_text(sent, "key"), posted_text(sent, "other")))
                messages.success(request, _("They now count as two people."))
            case "set_apart":
                merging.set_apart(**whose, member_id=member_id)
                messages.success(request, _("They now count as two people."))
        if "from_roster" not in sent:
            return redirect("tournaments:season_person", season.pk, member_id)
    return redirect("tournaments:season_roster", season.pk)
