"""Who speaks for an entrant: one of its players by their account, or whoever holds its personal link."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.decorators import View
from common.ratelimit import MINUTE, Rate, too_often_page
from common.refusals import Refusal
from tournaments.models import PersonalLink, Tournament
from tournaments.permissions import visible_or_404
from tournaments.reading.board import Board
from tournaments.reading.latest import board_of
from tournaments.reading.parts import having_acted

#: Stands for the key of someone who comes by their account.
NO_KEY = "own"

FORMS = Rate(
    "league-forms",
    60,
    10 * MINUTE,
    gettext_lazy("The limit is %(limit)s forms in %(minutes)s minutes for each personal link or account."),
)


class Speaker(NamedTuple):
    tournament_id: str
    entrant_id: int
    key: str
    #: Whether they are logged in as one of its players. A link alone commits no account to a match.
    is_player: bool

    @classmethod
    def of(cls, board: Board, entrant_id: int, key: str, user_id: int | None) -> "Speaker":
        return cls(board.tournament.pk, entrant_id, key, user_id in board.entrants[entrant_id].user_ids)

    @property
    def has_link(self) -> bool:
        return self.key != NO_KEY

    @property
    def home(self) -> str:
        """The list of their matches. Each one's page is below it."""
        if self.has_link:
            return reverse("tournaments:personal", args=[self.key])
        return reverse("tournaments:own_fixtures", args=[self.tournament_id])


def working_links() -> QuerySet[PersonalLink]:
    leagues = PersonalLink.objects.filter(entrant__tournament__over_weeks=True)
    return leagues.exclude(entrant__tournament__status=Tournament.Status.DRAFT)


def for_entrants(view: Callable[..., HttpResponse]) -> View:
    """Gives the view the league's board and a `Speaker`, in place of the league's id or a link's key."""

    @wraps(view)
    @never_cache
    def guarded(request: HttpRequest, key: str = "", tournament_id: str = "", **rest: Any) -> HttpResponse:
        found = _by_link(request, key) if key else _by_account(request, tournament_id)
        if isinstance(found, HttpResponse):
            return found
        if request.method != "POST":
            response = view(request, *found, **rest)
            response["X-Robots-Tag"] = "noindex"
            return response
        try:
            FORMS.spend(key or request.user.pk)
        except Refusal as refusal:
            return too_often_page(request, refusal)
        return having_acted(view(request, *found, **rest))

    return guarded


def _by_link(request: HttpRequest, key: str) -> tuple[Board, Speaker] | HttpResponse:
    link = working_links().select_related("entrant__tournament").filter(key=key).first()
    board = link and board_of(link.entrant.tournament, at_once=True)
    if not (link and board and link.entrant_id in board.entrants):
        return render(request, "tournaments/leagues/old_link.html", status=404)
    return board, Speaker.of(board, link.entrant_id, key, request.user.pk)


def _by_account(request: HttpRequest, tournament_id: str) -> tuple[Board, Speaker] | HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    if not (league := visible_or_404(request, tournament_id)).over_weeks:
        raise Http404
    board = board_of(league, at_once=True)
    if (entrant := board.entrant_of.get(request.user.pk)) is None:
        return redirect(league)
    return board, Speaker.of(board, entrant.pk, NO_KEY, request.user.pk)
