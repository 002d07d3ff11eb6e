"""Who may see a tournament's or a season's pages, and who its organisers' pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.decorators import View
from common.queries import by_key_or_404
from tournaments.models import Season, Tournament


def visible_or_404(request: HttpRequest, tournament_id: str) -> Tournament:
    """Anyone who has its address may see a tournament, once it is published."""
    tournament = by_key_or_404(Tournament, tournament_id)
    if tournament.status == Tournament.Status.DRAFT and not tournament.is_run_by(request.user.pk):
        raise Http404
    return tournament


def organised_or_403(request: HttpRequest, tournament_id: str) -> Tournament:
    tournament = visible_or_404(request, tournament_id)
    if not tournament.is_run_by(request.user.pk):
        raise PermissionDenied
    return tournament


def for_organisers(view: Callable[..., HttpResponse]) -> View:
    """Gives the view the tournament in place of its id. "Back" never shows a stale copy of the page."""

    @wraps(view)
    @never_cache
    @login_required
    def guarded(request: HttpRequest, tournament_id: str, **arguments: Any) -> HttpResponse:
        return view(request, organised_or_403(request, tournament_id), **arguments)

    return guarded


def season_or_404(season_id: str) -> Season:
    """Anyone who has its address may see a season."""
    return by_key_or_404(Season, season_id)


def for_season_organisers(view: Callable[..., HttpResponse]) -> View:
    """As `for_organisers`, for a season."""

    @wraps(view)
    @never_cache
    @login_required
    def guarded(request: HttpRequest, season_id: str, **arguments: Any) -> HttpResponse:
        season = season_or_404(season_id)
        if not season.is_run_by(request.user.pk):
            raise PermissionDenied
        return view(request, season, **arguments)

    return guarded
