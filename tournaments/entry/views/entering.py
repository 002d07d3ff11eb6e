"""What a player does about their own entry. Each goes back to the tournament's page."""

import re

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe

from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from common.ratelimit import MINUTE, Rate
from common.refusals import showing_refusals
from tournaments.engine import absence
from tournaments.entry import clashes, lineups, registration
from tournaments.entry.forms import posted_name
from tournaments.entry.views.asking import answers_in, asking
from tournaments.models import Tournament
from tournaments.permissions import visible_or_404
from tournaments.reading.parts import having_acted

_KEY = "tournament_invitation:{}"

INVITATIONS = Rate(
    "entry-invitations",
    20,
    10 * MINUTE,
    gettext_lazy("You can send 20 invitations in 10 minutes. Wait a little."),
)


def key_held(request: HttpRequest, tournament_id: str) -> str:
    return str(request.session.get(_KEY.format(tournament_id), ""))


@require_safe
def invitation(request: HttpRequest, tournament_id: str, key: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    if not constant_time_compare(key, tournament.invitation):
        raise Http404
    request.session[_KEY.format(tournament_id)] = key
    return redirect(tournament)


def _back_to(tournament: Tournament) -> HttpResponse:
    return having_acted(redirect(tournament))


def _warn_of_a_clash(request: HttpRequest, tournament: Tournament) -> None:
    if warning := clashes.warning_for(user_of(request), tournament):
        messages.warning(request, warning)


@post_only
@account_required
def enter(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    with showing_refusals(request):
        registration.enter(
            tournament_id=tournament_id, user=user_of(request), key=key_held(request, tournament_id)
        )
        _warn_of_a_clash(request, tournament)
    return _back_to(tournament)


@post_only
@account_required
def check_in(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    with showing_refusals(request):
        registration.check_in(tournament_id=tournament_id, user=user_of(request))
    return _back_to(tournament)


@post_only
@account_required
def come_back(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The desk's form names the `entrant`, and goes back there."""
    tournament, user = visible_or_404(request, tournament_id), user_of(request)
    named = request.POST.get("entrant", "")
    at_the_desk = bool(re.fullmatch(r"[0-9]{1,18}", named))
    with showing_refusals(request):
        entrant_id = int(named) if at_the_desk else registration.own_entrant(tournament, user).pk
        absence.come_back(tournament_id=tournament_id, entrant_id=entrant_id, by=user)
        if at_the_desk and tournament.is_run_by(user.pk):
            return having_acted(redirect("tournaments:desk", tournament_id))
        messages.success(request, gettext("Welcome back. You'll be in the next draw."))
    return _back_to(tournament)


@post_only
@account_required
def withdraw(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    with showing_refusals(request):
        registration.withdraw(tournament_id=tournament_id, user=user_of(request))
    return _back_to(tournament)


@post_only
@account_required
@asking(no_leads_to="tournaments:page")
def partner(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    with showing_refusals(request):
        name = posted_name(request.POST)
        if "no_account" in request.POST:
            lineups.name_partner(
                tournament_id=tournament_id, user=user_of(request), name=name, answered=answers_in(request)
            )
        else:
            INVITATIONS.spend(request.user.pk)
            lineups.invite_partner(tournament_id=tournament_id, user=user_of(request), username=name)
    return _back_to(tournament)


@post_only
@account_required
def accept(request: HttpRequest, tournament_id: str, invitation_id: int) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    with showing_refusals(request):
        lineups.accept(tournament_id=tournament_id, user=user_of(request), invitation_id=invitation_id)
        _warn_of_a_clash(request, tournament)
    return _back_to(tournament)


@post_only
@account_required
def decline(request: HttpRequest, tournament_id: str, invitation_id: int) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    lineups.decline(tournament_id=tournament_id, user=user_of(request), invitation_id=invitation_id)
    return _back_to(tournament)
