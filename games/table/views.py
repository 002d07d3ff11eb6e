"""The page of a match. It holds no cards: all that changes comes over the socket."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from games.matches import seating
from games.matches.models import Match
from games.matches.refusals import Refusal


@require_safe
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    path = match.get_absolute_url()
    context = {
        "match": match,
        "title": gettext(match.rules.title),
        "target_label": gettext(match.rules.target_label),
        "terms": [
            (gettext(option.label), gettext(option.choices[match.options[option.name]]))
            for option in match.rules.choices
        ],
        "link": settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path),
        "game_style": f"table/games/{match.game}/board.css",
    }
    return render(request, "table/match.html", context)


@require_POST
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    if not request.user.is_authenticated:
        # Back to the table afterwards, since this address only takes a POST.
        return redirect_to_login(match.get_absolute_url())
    try:
        seating.join(match_id=match.pk, user=request.user)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(match)
