"""The desk itself: the next step, and a round's tables."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.desk.reports import versions_of
from tournaments.desk.steps import next_step
from tournaments.desk.tables import named_places, seated_tables, sides_of, stored_outcome
from tournaments.models import Entrant, Table, Tournament
from tournaments.permissions import for_organisers


@for_organisers
@require_safe
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return render(request, "tournaments/desk/desk.html", _board(request, tournament))


@for_organisers
@require_safe
def news(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The desk's changing parts, or no content while the tournament is as `seen`."""
    if request.GET.get("seen") == str(tournament.revision):
        return HttpResponse(status=204)
    return render(request, "tournaments/desk/news.html", _board(request, tournament))


def _board(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    rounds = {str(each.number): each for each in tournament.rounds.all()}
    last = next(reversed(rounds.values()), None)
    shown = rounds.get(request.GET.get("round", ""), last)
    rows = [_row(table) for table in seated_tables().filter(round=shown)]
    entered = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    return {
        "tournament": tournament,
        "step": next_step(tournament),
        "entered": entered.count(),
        "checked_in": entered.filter(checked_in=True).count(),
        "rounds": rounds.values(),
        "last": last,
        "shown": shown,
        "tables": len(rows),
        "reported": [row for row in rows if row["versions"]],
        "waiting": [row for row in rows if not row["versions"] and not row["table"].decided_at],
        "decided": [row for row in rows if row["table"].decided_at],
        "byes": named_places().filter(round=shown, table=None),
    }


def _row(table: Table) -> dict[str, Any]:
    return {
        "table": table,
        "sides": sides_of(table, stored_outcome(table)),
        "versions": versions_of(table),
    }
