"""Whoever has a match's link may see all of it once it is over, and nothing here before."""

from allauth.core import ratelimit
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import TooManyGuests, player_for
from games.matches.models import Match
from games.matches.output.describe import describe_options, game_title
from games.matches.output.state import state_messages
from games.rules.errors import RuleError
from games.web.replay import reviewing
from games.web.replay.steps import outline, steps_of_hand


@require_safe
def replay_page(request: HttpRequest, match_id: str) -> HttpResponse:
    return _page(request, match_id, "replay/replay.html")


@require_safe
def deal_page(request: HttpRequest, match_id: str) -> HttpResponse:
    return _page(request, match_id, "replay/deal.html")


def _page(request: HttpRequest, match_id: str, template: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    if not match.is_over:
        return redirect(match)
    try:
        plan = outline(match)
    except RuleError:
        return render(request, "replay/altered.html", {"match": match, "problem": _altered()}, status=409)
    seat = match.seat_of(request.user.pk)
    (state,) = state_messages(match, [seat.number if seat else None], [])
    context = {
        "match": match,
        "title": game_title(match.game),
        "terms": describe_options(match.game, match.options),
        "outline": plan | {"state": state},
        "review": reviewing.progress(match) if _is_reviewable(match) else None,
    }
    return render(request, template, context)


@require_safe
def hand(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    if not match.is_over:
        return _refusal("not_over", gettext("The cards are secret until the match is over."), 409)
    seats = {"": None} | {str(seat): seat for seat in range(match.options["seats"])}
    if (seat := request.GET.get("seat", "")) not in seats:
        return _refusal("bad_seat", gettext("This table has no such seat."), 400)
    try:
        steps = steps_of_hand(match, number, seats[seat])
    except RuleError:
        return _refusal("altered", _altered(), 409)
    if not steps:
        raise Http404
    return JsonResponse({"steps": steps}, json_dumps_params={"separators": (",", ":")})


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    """How far the review has got. A POST asks for it first, unless somebody already has."""
    match = get_object_or_404(Match, pk=match_id)
    if not _is_reviewable(match):
        return _refusal("not_finished", gettext("Only a finished match with moves can be reviewed."), 409)
    if request.method == "POST" and reviewing.progress(match)["status"] in ("none", "failed"):
        if refusal := _over_a_limit(request):
            return _refusal("too_many", refusal, 429)
        reviewing.begin(match)
    return JsonResponse(reviewing.progress(match), json_dumps_params={"separators": (",", ":")})


def _is_reviewable(match: Match) -> bool:
    return match.status == Match.Status.FINISHED and match.moves.exists()


def _over_a_limit(request: HttpRequest) -> str | None:
    if reviewing.is_busy():
        return gettext("The site is busy with other reviews. Try again in a few minutes.")
    try:
        player_for(request)
    except TooManyGuests as error:
        return error.message
    if not ratelimit.consume(request, action="review"):
        return gettext("The limit is 10 reviews an hour for each person, and 60 for each network. Try later.")
    return None


def _altered() -> str:
    return gettext("The stored moves of this match don't follow from its seed, so something was altered.")


def _refusal(code: str, message: str, status: int) -> JsonResponse:
    return JsonResponse({"code": code, "message": message}, status=status)
