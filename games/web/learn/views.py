from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.matches.output.describe import game_title
from games.rules.catalog import GAMES


@require_safe
def rules(request: HttpRequest, game_name: str) -> HttpResponse:
    """A game's own template or, until it has one, what all the games have in common."""
    if game_name not in GAMES:
        raise Http404
    titles = {name: game_title(name) for name in GAMES}
    context = {"game_name": game_name, "title": titles[game_name], "titles": titles}
    return render(request, [f"games/{game_name}/rules.html", "learn/rules.html"], context)
