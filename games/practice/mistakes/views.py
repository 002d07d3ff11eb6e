"""Another try at a mistake, from its review. Whoever may see the review may try, and nothing is stored."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.addresses import network_of
from common.types import Json
from games.bots.puzzles import finder_of
from games.bots.review import faults_in
from games.matches.models import Match
from games.matches.output.describe import game_title
from games.matches.output.secrecy import check_revealed_to, is_revealed_to
from games.practice.playing import answers_json, posted_move
from games.practice.puzzles.second_try import SecondTry
from games.practice.puzzles.verdicts import Question, judge_mistake
from games.web.replay.models import Review


@require_safe
@never_cache
def retry_page(request: HttpRequest, match_id: str, move: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    if not is_revealed_to(match, request.user.pk):
        return redirect(match)
    again, moves = _mistake(match, move)
    question, place = Question.of_mistake(again), moves.index(move) + 1
    later = moves[place:]
    context = {
        "game": match.game,
        "title": game_title(match.game),
        "task": gettext(question.finder.task),
        "posed": question.posed(),
        "place": place,
        "mistakes": len(moves),
        "answer_url": reverse("practice:retry_answer", args=[match.pk, move]),
        "review_url": reverse("replay:match", args=[match.pk], query={"move": move - 1, "seat": again.seat}),
        "next_url": reverse("practice:retry", args=[match.pk, later[0]]) if later else None,
    }
    return render(request, "practice/retry.html", context)


@answers_json
def retry_answer(request: HttpRequest, match_id: str, move: int) -> Json:
    """A wrong move is told only that it is one. With no move, the player gives up."""
    match, network = get_object_or_404(Match, pk=match_id), network_of(request)
    check_revealed_to(match, request.user.pk)
    again, _moves = _mistake(match, move)
    question, gives_up = Question.of_mistake(again), "move" not in request.POST
    tried = again.played if gives_up else question.legal(posted_move(request))
    if not (gives_up or again.is_right(tried, network=network)):
        if tried == again.played:
            return {"miss": gettext("That is what was played in the match. Look for something better.")}
        return {"miss": gettext("That is a mistake too. Try another move.")}
    verdict = judge_mistake(question, again, tried, right=not gives_up, network=network)
    onward = again.sandbox.after(verdict.better if gives_up else tried)
    return question.told(verdict, network=network) | {"outcome": "", "onward": onward.message()}


def _mistake(match: Match, move: int) -> tuple[SecondTry, list[int]]:
    """The mistake made with that move, and the moves of all those of its seat."""
    result = get_object_or_404(Review, match=match, result__isnull=False).result
    remark = next((each for each in result["remarks"] if each["move"] == move), None)
    moves = list(faults_in(match.game, result, remark["seat"])) if remark else []
    if remark is None or move not in moves or not finder_of(match.game):
        raise Http404
    return SecondTry(match, remark), moves
