from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.callers import user_of
from accounts.models import User
from common.ratelimit import MINUTE, Rate, too_often_page
from common.refusals import Refusal
from games.matches.models import Seat
from games.web.history import downloads, sheets
from games.web.history.entries import entries, past_seats
from games.web.history.filters import Filters

DOWNLOADS = Rate("downloads", 10, MINUTE, _("The limit is %(limit)s downloads a minute."))


@require_safe
@login_required
def mine(request: HttpRequest) -> HttpResponse:
    return _list(request, past_seats(user_of(request)))


@require_safe
def of_player(request: HttpRequest, username: str) -> HttpResponse:
    player = get_object_or_404(User.named(username), is_deleted=False, application=None)
    return _list(request, past_seats(player).filter(match__private=False), player)


def _list(request: HttpRequest, seats: QuerySet[Seat], player: User | None = None) -> HttpResponse:
    """`player` is None for the visitor's own history."""
    filters = Filters(request.GET)
    context = {"player": player, "filters": filters}
    if not filters.is_valid():
        return render(request, "history/list.html", context, status=400)
    page = filters.page_of(seats)
    return render(request, "history/list.html", {**context, "page": page, "entries": entries(page.seats)})


def _download(
    view: Callable[[HttpRequest, QuerySet[Seat]], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Gives the view all of the visitor's own matches that pass the filters."""

    @require_safe
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        user, filters = user_of(request), Filters(request.GET)
        if not filters.is_valid():
            return render(request, "history/list.html", {"filters": filters}, status=400)
        try:
            DOWNLOADS.spend(user.pk)
        except Refusal as refusal:
            return too_often_page(request, refusal)
        return view(request, filters.narrow(past_seats(user)))

    return guarded


@_download
def records(request: HttpRequest, seats: QuerySet[Seat]) -> HttpResponseBase:
    lines = downloads.record_lines(seats)
    return downloads.streamed(lines, filename="tapete.jsonl", content_type="application/jsonl")


@_download
def sheet(request: HttpRequest, seats: QuerySet[Seat]) -> HttpResponseBase:
    lines = downloads.sheet_lines(seats, site_url=request.build_absolute_uri("/").removesuffix("/"))
    return downloads.streamed(lines, filename="tapete.csv", content_type=sheets.CONTENT_TYPE)
