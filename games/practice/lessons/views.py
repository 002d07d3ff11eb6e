"""A lesson's page comes with every state of its script, so it needs no account and stores nothing."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from common.types import Json
from games.matches.output.describe import game_title
from games.practice.sandbox import Sandbox
from games.rules.catalog import GAMES
from games.rules.game import Game
from games.rules.lesson import LEARNER, Lesson, lesson_of


@require_safe
def lesson_page(request: HttpRequest, game_name: str) -> HttpResponse:
    if game_name not in GAMES or not (lesson := lesson_of(game_name)):
        raise Http404
    steps = list(played_out(GAMES[game_name], lesson))
    context = {"game": game_name, "title": game_title(game_name), "steps": steps}
    return render(request, "practice/lesson.html", context)


def played_out(game: Game, lesson: Lesson) -> Iterator[Json]:
    """Each step's words, the state at its `start`, and the `states` that follow the learner's part."""
    sandbox = Sandbox.at(game, game.options(lesson.options), lesson.shuffle, seat=LEARNER)
    for step in lesson.steps:
        for move in step.skipped:
            sandbox = sandbox.after(move)
        start, states = sandbox.state(whole_log=True), []
        for move in filter(None, [step.move, *step.replies]):
            sandbox = sandbox.after(move)
            states.append(sandbox.state())
        yield {
            "title": gettext(step.title),
            "text": gettext(step.text),
            "task": step.task and gettext(step.task),
            "card": step.card,
            "move": step.move and game.parse_move(step.move),
            "start": start,
            "states": states,
        }
