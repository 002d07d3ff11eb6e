"""What every page of the desk has in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.decorators import View
from accounts.models import User
from common.refusals import Refusal
from tournaments.permissions import organised_or_403


def for_organisers(view: Callable[..., HttpResponse]) -> View:
    """Gives the view the tournament in place of its id. "Back" never shows a stale copy of the page."""

    @wraps(view)
    @never_cache
    @login_required
    def guarded(request: HttpRequest, tournament_id: str, **arguments: Any) -> HttpResponse:
        return view(request, organised_or_403(request, tournament_id), **arguments)

    return guarded


def organiser(request: HttpRequest) -> User:
    return cast(User, request.user)


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)
