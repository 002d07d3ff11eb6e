"""Pages that keep themselves up to date: each asks again with a stamp of what it shows."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.entry.places import is_check_in_open
from tournaments.models import Tournament
from tournaments.permissions import visible_or_404
from tournaments.public.board import Board

Context = dict[str, Any]
View = Callable[..., HttpResponse]

POLL_SECONDS = 3
#: Once it is over, only a correction can change it.
POLL_SECONDS_AFTERWARDS = 60


def live_page(name: str, *, shell: str = "page") -> Callable[[Callable[..., Context]], View]:
    """Makes a view of a function from a request and a board to the context of the template `name`."""

    def decorate(context_for: Callable[..., Context]) -> View:
        @require_safe
        @never_cache
        @wraps(context_for)
        def view(request: HttpRequest, tournament_id: str, **arguments: int) -> HttpResponse:
            tournament = visible_or_404(request, tournament_id)
            stamp = _stamp(tournament)
            seen = request.GET.get("seen") if request.headers.get("HX-Request") else None
            if seen == stamp:
                return HttpResponse(status=204)
            board = Board(tournament, request.user.pk)
            over = tournament.status in (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)
            context = {
                "tournament": tournament,
                "board": board,
                "stamp": stamp,
                "poll_seconds": POLL_SECONDS_AFTERWARDS if over else POLL_SECONDS,
                "shell": f"tournaments/public/shells/{'news' if seen else shell}.html",
                "has_heading": shell == "page",
            }
            context |= context_for(request, board, **arguments)
            return render(request, f"tournaments/public/{name}.html", context)

        return view

    return decorate


def _stamp(tournament: Tournament) -> str:
    """Check-in opens with no write, and a first visit tells the site its zone only after it is drawn."""
    check_in = is_check_in_open(tournament)
    return f"{tournament.revision}.{check_in:d}.{timezone.get_current_timezone_name()}"
