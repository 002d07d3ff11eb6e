"""The standings on paper, for the wall of the bar."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.permissions import visible_or_404
from tournaments.public.figures import counts_of, measures_of
from tournaments.reading.latest import board_of
from tournaments.reading.standings import counts_shown, play_off_places, rows_of


@require_safe
@never_cache
def standings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    board = board_of(tournament, at_once=True)
    table, counted = board.reckoning.league_table, counts_shown(board)
    context = {
        "tournament": tournament,
        "board": board,
        "counts": counts_of(board),
        "measures": measures_of(table),
        "rows": [(row, row.tally.only(counted)) for row in rows_of(board, table)],
        "play_off": play_off_places(board),
    }
    return render(request, "tournaments/public/printed_standings.html", context)
