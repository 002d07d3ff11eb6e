from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import player_for
from common.addresses import network_of
from common.types import Json
from games.matches.output.describe import game_title
from games.matches.output.secrecy import is_revealed_to
from games.practice.models import Mistake, Puzzle
from games.practice.playing import answers_json, posted_move
from games.practice.puzzles import answering, choosing
from games.practice.puzzles.second_try import SecondTry
from games.practice.puzzles.stock import games_with_puzzles
from games.practice.puzzles.verdicts import Question, judge_mistake, judge_puzzle


@require_safe
@never_cache
def next_puzzle(request: HttpRequest, game_name: str) -> HttpResponse:
    """Mistakes that are due take turns with the puzzles."""
    if game_name not in games_with_puzzles():
        raise Http404
    mistakes_first = request.GET.get("after") != "mistake"
    if chosen := choosing.next_for(request.user.pk, game_name, mistakes_first=mistakes_first):
        return redirect(chosen)
    if Puzzle.objects.filter(game=game_name).exists():
        messages.info(request, gettext("You have tried every puzzle of this game that the site has found."))
    else:
        messages.info(
            request, gettext("The site has found no puzzles of this game yet. Come back in a minute.")
        )
    return redirect("practice:home")


@require_safe
@never_cache
def next_mistake(request: HttpRequest) -> HttpResponse:
    if mistake := choosing.due_mistakes(request.user.pk).first():
        return redirect(f"{mistake.get_absolute_url()}?only=mistakes")
    messages.info(request, gettext("No mistake of yours is waiting for another try."))
    return redirect("practice:home")


@require_safe
@never_cache
def puzzle_page(request: HttpRequest, number: int) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle, pk=number)
    return _page(
        request,
        Question(puzzle.so_far, puzzle.seat),
        puzzle=puzzle,
        answered=puzzle.answers.filter(user=request.user.pk).exists(),
        answer_url=reverse("practice:puzzle_answer", args=[number]),
        next_url=reverse("practice:next_puzzle", args=[puzzle.game]),
    )


@answers_json
def puzzle_answer(request: HttpRequest, number: int) -> Json:
    """The thinking comes first, so that an answer counts only if its verdict can be given."""
    puzzle, network = get_object_or_404(Puzzle, pk=number), network_of(request)
    question = Question(puzzle.so_far, puzzle.seat)
    verdict = judge_puzzle(puzzle, question.legal(posted_move(request)), network=network)
    told = question.told(verdict, network=network)
    user = player_for(request)
    answer = answering.answer_puzzle(user, number, verdict.played, right=verdict.right)
    if answer is None:
        return told | {"outcome": gettext("Only your first answer counts.")}
    figures = {
        "rating": choosing.solver_of(user.pk, puzzle.game).skill.shown,
        "change": f"{answer.rating_change:+}".replace("-", "\N{MINUS SIGN}"),
    }
    return told | {"outcome": gettext("Your rating: %(rating)s (%(change)s)") % figures}


@require_safe
@never_cache
def mistake_page(request: HttpRequest, number: int) -> HttpResponse:
    mistake, again = _own_mistake(request, number)
    among_puzzles = reverse("practice:next_puzzle", args=[mistake.match.game], query={"after": "mistake"})
    return _page(
        request,
        Question.of_mistake(again),
        mistake=mistake,
        answer_url=reverse("practice:mistake_answer", args=[number]),
        next_url=reverse("practice:next_mistake") if "only" in request.GET else among_puzzles,
    )


@answers_json
def mistake_answer(request: HttpRequest, number: int) -> Json:
    (mistake, again), network = _own_mistake(request, number), network_of(request)
    question = Question.of_mistake(again)
    move = question.legal(posted_move(request))
    right = again.is_right(move, network=network)
    verdict = judge_mistake(question, again, move, right=right, network=network)
    told = question.told(verdict, network=network)
    answering.answer_mistake(mistake, right=right)
    return told | {"outcome": _when_it_returns(mistake)}


def _own_mistake(request: HttpRequest, number: int) -> tuple[Mistake, SecondTry]:
    own = Mistake.objects.filter(user=request.user.pk, match__game__in=games_with_puzzles())
    mistake = get_object_or_404(own.select_related("match"), pk=number)
    if not is_revealed_to(mistake.match, request.user.pk):
        raise Http404
    return mistake, SecondTry(mistake.match, mistake.remark)


def _page(request: HttpRequest, question: Question, **context: object) -> HttpResponse:
    game = question.match.game
    context |= {
        "game": game,
        "title": game_title(game),
        "task": gettext(question.finder.task),
        "posed": question.posed(),
    }
    return render(request, "practice/puzzle.html", context)


def _when_it_returns(mistake: Mistake) -> str:
    if mistake.due_at is None:
        return gettext("Learnt. It won't come back.")
    days = round((mistake.due_at - timezone.now()).total_seconds() / 86400)
    if not days:
        return gettext("It will come back soon.")
    sentence = ngettext("It comes back in %(days)s day.", "It comes back in %(days)s days.", days)
    return sentence % {"days": days}
