"""The entrant list, which anyone may read, and its organisers' controls."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from common.refusals import refusals_in, showing_refusals, why_refused
from games.bots.levels import levels_of
from tournaments.entry import lineups, places, registration, roster
from tournaments.entry.forms import EntrantForm, NamesForm, posted_name, posted_seed
from tournaments.entry.names import Unanswered
from tournaments.entry.views.asking import answers_in, asking
from tournaments.entry.views.entering import INVITATIONS
from tournaments.models import Entrant, Invitation, Tournament
from tournaments.permissions import organised_or_403, visible_or_404
from tournaments.reading.parts import drawing_page
from tournaments.roster.likeness import near_misses


@require_http_methods(["GET", "HEAD", "POST"])
@asking(no_leads_to="tournaments:entrants")
def entrants(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = (organised_or_403 if request.method == "POST" else visible_or_404)(request, tournament_id)
    form = EntrantForm(request.POST or None, tournament=tournament)
    if form.is_valid():
        with refusals_in(form):
            _ask_about_near_misses(tournament, form.row().members, answers_in(request))
            registration.add_entrants(
                tournament_id=tournament_id,
                by=user_of(request),
                rows=[form.row()],
                answered=answers_in(request),
            )
            messages.success(
                request, _("“%(name)s” has a place.") % {"name": registration.name_of(form.row())}
            )
            return redirect(f"{request.path}?adding")
    with drawing_page(request, tournament) as board:
        organising = request.user.pk in board.organisers
        can_add = (
            organising
            and not tournament.online
            and tournament.status in (*places.BEFORE_THE_START, *places.UNDER_WAY)
        )
        closed = can_add and why_refused(places.check_organiser_can_add, tournament)
        context = {
            "tournament": tournament,
            "form": form,
            "can_add": can_add and not closed,
            "closed": closed,
        }
        if can_add and board.has_started:
            outside = (each for each in board.entrants.values() if not each.first_round)
            context["left_out"] = [each for each in outside if each.status != Entrant.Status.INCOMPLETE]
        return render(request, "tournaments/entry/entrants.html", context)


def _ask_about_near_misses(tournament: Tournament, players: list[str], answered: list[str]) -> None:
    missed = near_misses(tournament, players)
    for number, name in enumerate(players, 1):
        if (miss := missed.get(name)) and miss.question not in answered:
            raise Unanswered([miss.question], instead=[(f"player_{number}", each) for each in miss.offered])


@require_safe
@account_required
def entrant(request: HttpRequest, tournament_id: str, entrant_id: int) -> HttpResponse:
    tournament = organised_or_403(request, tournament_id)
    shown = get_object_or_404(tournament.entrants.prefetch_related("members__user"), pk=entrant_id)
    return _entrant_page(request, shown, NamesForm(None, entrant=shown))


def _entrant_page(request: HttpRequest, shown: Entrant, form: NamesForm) -> HttpResponse:
    tournament = shown.tournament
    before, under_way = tournament.status in places.BEFORE_THE_START, tournament.status in places.UNDER_WAY
    left_out = under_way and not shown.first_round and shown.status != Entrant.Status.INCOMPLETE
    context = {
        "tournament": tournament,
        "entrant": shown,
        "invitation": Invitation.objects.filter(entrant=shown).first(),
        "form": form,
        "can_seed": before,
        "can_substitute": (before or under_way) and shown.last_round is None,
        "left_out": left_out,
        "closed": left_out and why_refused(places.check_organiser_can_add, tournament, 1),
        "bots": {level: _(text) for level, text in levels_of(tournament.game).items()}
        if tournament.online and not tournament.rated
        else {},
    }
    return render(request, "tournaments/entry/entrant.html", context)


@post_only
@account_required
@asking(no_leads_to="tournaments:entrants")
def change(request: HttpRequest, tournament_id: str, entrant_id: int, act: str) -> HttpResponse:
    organised_or_403(request, tournament_id)
    whom: dict[str, Any] = {"tournament_id": tournament_id, "by": user_of(request), "entrant_id": entrant_id}
    the_list = reverse("tournaments:entrants", args=[tournament_id])
    with showing_refusals(request):
        match act:
            case "remove":
                roster.remove(**whom)
            case "tick":
                roster.set_checked_in(**whom, checked_in="present" in request.POST)
            case "seed":
                roster.set_seed(**whom, seed=posted_seed(request.POST))
            case "let_in":
                roster.let_in(**whom, answered=answers_in(request))
        return redirect(f"{the_list}#entrant-{entrant_id}")
    return redirect(the_list)


@post_only
@account_required
@asking(no_leads_to="tournaments:entrants")
def rename(request: HttpRequest, tournament_id: str, entrant_id: int) -> HttpResponse:
    shown = get_object_or_404(organised_or_403(request, tournament_id).entrants, pk=entrant_id)
    whom: dict[str, Any] = {"tournament_id": tournament_id, "by": user_of(request), "entrant_id": entrant_id}
    form = NamesForm(request.POST, entrant=shown)
    if form.is_valid():
        name, players = form.typed()
        with refusals_in(form):
            roster.rename(**whom, name=name, players=players, answered=answers_in(request))
            messages.success(request, _("The names were saved."))
            return redirect("tournaments:entrant", tournament_id, entrant_id)
    return _entrant_page(request, shown, form)


@post_only
@account_required
@asking(no_leads_to="tournaments:entrants")
def substitute(request: HttpRequest, tournament_id: str, member_id: int) -> HttpResponse:
    member = get_object_or_404(organised_or_403(request, tournament_id).members, pk=member_id)
    whom: dict[str, Any] = {"tournament_id": tournament_id, "by": user_of(request), "member_id": member_id}
    with showing_refusals(request):
        if "bot" in request.POST:
            lineups.substitute_bot(**whom, level=request.POST["bot"])
        elif "no_account" in request.POST:
            lineups.substitute_by_name(**whom, name=posted_name(request.POST), answered=answers_in(request))
        else:
            INVITATIONS.spend(request.user.pk)
            lineups.invite_substitute(**whom, username=posted_name(request.POST))
    return redirect("tournaments:entrant", tournament_id, member.entrant_id)
