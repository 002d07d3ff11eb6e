from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from games.lobby import listings
from games.lobby.forms import USUAL_BOT, TableForm
from games.matches.describe import game_title
from games.matches.refusals import Refusal
from games.matches.seating import open_table
from games.rules.catalog import GAMES
from games.rules.game import Game


@require_safe
@never_cache  # "Back" from a table must not show the lobby as it was before
def home(request: HttpRequest) -> HttpResponse:
    user = request.user if request.user.is_authenticated else None
    context = {
        "games": listings.games_on_offer(),
        "open_tables": listings.open_tables(user),
        "in_progress": listings.matches_in_progress(user) if user else [],
        "ratings": listings.ratings_of(user) if user else [],
    }
    return render(request, "lobby/home.html", context)


@require_POST
@login_required(redirect_field_name=None)  # coming back here after the login would be a GET
def play_bots(request: HttpRequest, game_name: str) -> HttpResponse:
    game = _game_or_404(game_name)
    bots = [USUAL_BOT] * (game.options(None)["seats"] - 1)
    try:
        return redirect(open_table(host=cast(User, request.user), game=game.name, bots=bots))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("lobby:home")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_table(request: HttpRequest, game_name: str, ranked: bool = False) -> HttpResponse:
    game = _game_or_404(game_name)
    form = TableForm(request.POST if request.method == "POST" else None, game=game, ranked=ranked)
    if form.is_valid():
        try:
            return redirect(form.open_table(cast(User, request.user)))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "lobby/new_table.html", {"form": form, "title": game_title(game.name)})


def _game_or_404(name: str) -> Game:
    if name not in GAMES:
        raise Http404
    return GAMES[name]
