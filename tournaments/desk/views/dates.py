"""Moving a league's matchday, and giving one of its tables more time."""

from datetime import datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from common.refusals import refusals_in, showing_refusals
from tournaments.desk import facts
from tournaments.desk.forms import MoveForm, PostponeForm
from tournaments.desk.league import a_week_more
from tournaments.desk.views.results import afresh, desk_of, of_a_table
from tournaments.engine.league import calendar
from tournaments.models import Round, Table, Tournament
from tournaments.permissions import for_organisers
from tournaments.seen import as_seen, fingerprint


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def move(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    def read() -> Round:
        return get_object_or_404(tournament.rounds.exclude(starts_at=None), number=number)

    matchday = read()
    has_later = tournament.rounds.filter(number__gt=number).exists()
    form = MoveForm(
        request.POST if request.method == "POST" else None, matchday=matchday, has_later=has_later
    )
    if form.is_valid():
        with refusals_in(form, "starts_at"):
            with as_seen(request, tournament, lambda _now: facts.of_matchday(read())):
                calendar.move_round(matchday.pk, user_of(request), **form.cleaned_data)
            return redirect(desk_of(matchday))
    context = {
        "tournament": tournament,
        "matchday": matchday,
        "form": form,
        "seen": fingerprint(facts.of_matchday(matchday)),
    }
    return render(request, "tournaments/desk/league/move.html", context)


@of_a_table
@require_http_methods(["GET", "HEAD", "POST"])
def postpone(request: HttpRequest, table: Table) -> HttpResponse:
    tournament = table.round.tournament
    if not tournament.over_weeks:
        raise Http404
    if "week" in request.POST:
        with showing_refusals(request):
            _postpone(request, table, a_week_more(table))
        return redirect("tournaments:desk", tournament.pk)
    form = PostponeForm(request.POST if request.method == "POST" else None, until=a_week_more(table))
    if form.is_valid():
        with refusals_in(form, "until"):
            _postpone(request, table, form.cleaned_data["until"])
            return redirect("tournaments:desk", tournament.pk)
    context = {
        "tournament": tournament,
        "table": table,
        "form": form,
        "seen": fingerprint(facts.of_table(table)),
    }
    return render(request, "tournaments/desk/league/postpone.html", context)


def _postpone(request: HttpRequest, table: Table, until: datetime) -> None:
    with as_seen(request, table.round.tournament, lambda _now: facts.of_table(afresh(table))):
        calendar.postpone(table.pk, user_of(request), until)
