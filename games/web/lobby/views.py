from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.callers import user_of
from accounts.decorators import account_required
from accounts.guests import player_for
from accounts.models import User
from common.feeds import Reader
from common.refusals import refusals_in, showing_refusals, why_refused
from games.matches.models import Match, Pace
from games.matches.models.locks import matches_to_resign
from games.matches.output.describe import game_title
from games.matches.output.notices import notices_for
from games.matches.setup.entitlement import check_may_play_ranked
from games.rules.catalog import GAMES
from games.rules.game import Game
from games.web.lobby import listings
from games.web.lobby.feeds import MY_TABLES, TABLES
from games.web.lobby.forms import TableForm
from games.web.lobby.quick import quick_game
from games.web.lobby.tables import waiting_by_turns


@require_safe
@never_cache  # "Back" from a table must not show the lobby as it was before
def home(request: HttpRequest) -> HttpResponse:
    user = request.user if request.user.is_authenticated else None
    context = {"standing": _standing(request), "ratings": listings.ratings_of(user) if user else []}
    return render(request, "lobby/home.html", context)


def _standing(request: HttpRequest) -> str:
    return "member" if request.user.is_authenticated and not request.user.is_guest else "guest"


@require_safe
@never_cache
def news(request: HttpRequest) -> HttpResponse:
    """The feeds of tables without a socket, or no content while their digests, joined, are as `seen`."""
    own = MY_TABLES.rendering_for(Reader(request.user.pk))
    others = TABLES.rendering_for(Reader(request.user.pk, (_standing(request),)))
    shown = [each for each in (own, others) if each]
    if request.GET.get("seen") == "".join(each.digest for each in shown):
        return HttpResponse(status=204)
    return HttpResponse("".join(each.html for each in shown))


@require_safe
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    """The feed of notices without a socket: what calls the user away from the page that they are `at`."""
    found = notices_for(request.user) if request.user.is_authenticated else []
    at = request.GET.get("at")
    shown = [notice for notice in found if notice.url != at]
    go = next((notice.url for notice in shown if notice.at_once), None)
    if go and request.user.is_authenticated and _is_playing_at(request.user, at):
        go = None
    return JsonResponse(
        {
            "html": render_to_string("lobby/notices.html", {"notices": shown}).strip(),
            "go": go,
        }
    )


def _is_playing_at(user: User, page: str | None) -> bool:
    playing = matches_to_resign(user).filter(status=Match.Status.PLAYING, pace=Pace.LIVE).only("pk")
    return any(match.get_absolute_url() == page for match in playing)


@require_POST
def play_bots(request: HttpRequest, game_name: str) -> HttpResponse:
    game = _game_or_404(game_name)
    with showing_refusals(request):
        return redirect(quick_game(player_for(request), game))
    return redirect("lobby:home")


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest, game_name: str, ranked: bool = False) -> HttpResponse:
    game = _game_or_404(game_name)
    posted = request.POST if request.method == "POST" else None
    form = TableForm(
        posted, game=game, ranked=ranked, pace=request.GET.get("pace", ""), user_id=request.user.pk
    )
    if form.is_valid():
        with refusals_in(form):
            return redirect(form.open_table(player_for(request)))
    barred = why_refused(check_may_play_ranked, user_of(request)) if ranked and not form.starts_slow else ""
    context = {"form": form, "title": game_title(game.name), "barred": barred}
    if form.starts_slow and not form.is_bound:
        tables = waiting_by_turns(request.user.pk, game=game.name, ranked=ranked)
        context["waiting"] = [(table, table.names_but(None)) for table in tables]
    return render(request, "lobby/new_table.html", context)


@account_required
def new_ranked_table(request: HttpRequest, game_name: str) -> HttpResponse:
    return new_table(request, game_name, ranked=True)


def _game_or_404(name: str) -> Game:
    if name not in GAMES:
        raise Http404
    return GAMES[name]
