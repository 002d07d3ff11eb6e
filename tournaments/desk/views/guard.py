"""What every page of the desk has in common."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.decorators import View
from tournaments.permissions import organised_or_403


def for_organisers(view: Callable[..., HttpResponse]) -> View:
    """Gives the view the tournament in place of its id. "Back" never shows a stale copy of the page."""

    @wraps(view)
    @never_cache
    @login_required
    def guarded(request: HttpRequest, tournament_id: str, **arguments: Any) -> HttpResponse:
        return view(request, organised_or_403(request, tournament_id), **arguments)

    return guarded
