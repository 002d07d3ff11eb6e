"""Swapping two entrants of the current round: choosing each, and then seeing what it changes."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.callers import user_of
from common.refusals import Refusal, showing_refusals
from tournaments.desk import swapping
from tournaments.engine import reseating
from tournaments.engine.stages import UNDER_WAY, require
from tournaments.models import Tournament
from tournaments.permissions import for_organisers
from tournaments.reading.board import Board
from tournaments.seen import as_seen, fingerprint


@for_organisers
@require_safe
def choose(request: HttpRequest, tournament: Tournament, one: int | None = None) -> HttpResponse:
    chosen = None if one is None else get_object_or_404(tournament.entrants, pk=one)
    context: dict[str, object] = {"tournament": tournament, "chosen": chosen}
    try:
        context["places"] = swapping.choices(Board(tournament), beside=one)
    except Refusal as refusal:
        context["why_not"] = refusal.message
    return render(request, "tournaments/desk/swap_choice.html", context)


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def swap(request: HttpRequest, tournament: Tournament, one: int, other: int) -> HttpResponse:
    names = {
        key: get_object_or_404(tournament.entrants, pk=pk) for key, pk in (("one", one), ("other", other))
    }
    facts_of = partial(swapping.facts_of, entrants=(one, other))
    if request.method == "POST":
        with showing_refusals(request):
            with as_seen(request, tournament, facts_of):
                reseating.swap(tournament_id=tournament.pk, by=user_of(request), one=one, other=other)
            messages.success(request, _("%(one)s and %(other)s have changed places.") % names)
            return redirect("tournaments:desk", tournament.pk)
        return redirect(request.path)
    # Read first: if a change falls between the two reads, the form then asks again.
    context: dict[str, object] = {
        "tournament": tournament,
        "seen": fingerprint(facts_of(tournament)),
        **names,
    }
    try:
        require(tournament, *UNDER_WAY)
        context["preview"] = swapping.preview(Board(tournament), one, other)
    except Refusal as refusal:
        context["why_not"] = refusal.message
    return render(request, "tournaments/desk/swap.html", context)
