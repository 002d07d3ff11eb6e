from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.matches.models import Match


def replay_page(request: HttpRequest, match_id: str) -> HttpResponse:
    return redirect(get_object_or_404(Match, pk=match_id))
