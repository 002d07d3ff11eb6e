"""The page that gathers every way to play alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.output.describe import game_title
from games.practice.models import Mistake
from games.practice.puzzles.choosing import due_mistakes, solver_of
from games.practice.puzzles.stock import games_with_puzzles


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    to_come = Mistake.objects.filter(user=user_id, due_at__isnull=False).order_by("due_at")
    context = {
        "solvers": {game_title(game): solver_of(user_id, game) for game in games_with_puzzles()},
        "due": due_mistakes(user_id).count(),
        "next_due_at": to_come.values_list("due_at", flat=True).first(),
    }
    return render(request, "practice/home.html", context)
