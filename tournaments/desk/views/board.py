"""The desk itself, which is a shell around its feeds."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.models import Tournament
from tournaments.permissions import for_organisers
from tournaments.reading.parts import drawing_page, number_in


@for_organisers
@require_safe
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with drawing_page(request, tournament) as board:
        number = number_in(request, "round")
        # A desk on the latest round follows the draws.
        earlier = number if number < len(board.event.rounds) or tournament.over_weeks else 0
        return render(request, "tournaments/desk/desk.html", {"tournament": tournament, "round": earlier})
