"""Whoever has a match's link may see all of it once it is revealed, and nothing here before."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import player_for
from accounts.site.previews import picture_view
from common.addresses import network_of
from common.previews.drawing import Picture
from common.ratelimit import HOUR, Rate
from common.refusals import Refusal, json_error
from common.types import Json
from games.bots.review import coach_of
from games.matches.models import Match
from games.matches.output.describe import describe_terms, game_title
from games.matches.output.previews import has_picture, link_preview, picture_of
from games.matches.output.rulings import ruling_on
from games.matches.output.secrecy import check_may_watch, check_revealed_to, is_revealed_to
from games.matches.output.state import state_messages
from games.rules.errors import RuleError
from games.web.replay import reviewing
from games.web.replay.steps import outline, steps_of_hand

_TOO_MANY = gettext_lazy(
    "The limit is 10 reviews an hour for each person, and 60 for each network. Try later."
)
REVIEWS_OF_A_USER = Rate("user-reviews", 10, HOUR, _TOO_MANY, code="too_many")
REVIEWS_FROM_A_NETWORK = Rate("network-reviews", 60, HOUR, _TOO_MANY, code="too_many")


@require_safe
def replay_page(request: HttpRequest, match_id: str) -> HttpResponse:
    return _page(request, match_id, "replay/replay.html")


@require_safe
def deal_page(request: HttpRequest, match_id: str) -> HttpResponse:
    return _page(request, match_id, "replay/deal.html")


def _page(request: HttpRequest, match_id: str, template: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    if not is_revealed_to(match, request.user.pk):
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
        "terms": describe_terms(match),
        "ruling": ruling_on(match),
        "link_preview": link_preview(match, request.path),
        "can_send": match.status == Match.Status.FINISHED and match.is_revealed and seat is not None,
        "outline": plan | {"state": state},
        "review": reviewing.progress(match.pk) if _is_reviewable(match) else None,
        "review_words": _coachs_words(match.game),
    }
    return render(request, template, context)


@picture_view
def preview(match_id: str) -> Picture:
    match = get_object_or_404(Match, pk=match_id)
    if not has_picture(match):
        raise Http404
    return picture_of(match)


@require_safe
def hand(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    try:
        check_revealed_to(match, request.user.pk)
    except Refusal as refusal:
        return json_error(refusal)
    seats = {"": None} | {str(seat): seat for seat in range(match.options["seats"])}
    if (seat := request.GET.get("seat", "")) not in seats:
        return json_error(Refusal("bad_seat", gettext("This table has no such seat.")))
    try:
        steps = steps_of_hand(match, number, seats[seat])
    except RuleError:
        return json_error(Refusal("altered", _altered()))
    if not steps:
        raise Http404
    return JsonResponse({"steps": steps}, json_dumps_params={"separators": (",", ":")})


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    """How far the review has got. A POST asks for it first, unless somebody already has."""
    match = get_object_or_404(Match, pk=match_id)
    try:
        check_may_watch(match, request.user.pk)
    except Refusal as refusal:
        return json_error(refusal)
    if not _is_reviewable(match):
        return json_error(
            Refusal("not_finished", gettext("Only a finished match with moves can be reviewed."))
        )
    if request.method == "POST" and reviewing.progress(match.pk)["status"] in ("none", "failed"):
        try:
            _count_review(request)
        except Refusal as refusal:
            return json_error(refusal)
        reviewing.begin(match)
    return JsonResponse(reviewing.progress(match.pk), json_dumps_params={"separators": (",", ":")})


def _is_reviewable(match: Match) -> bool:
    return match.status == Match.Status.FINISHED and bool(coach_of(match.game)) and match.moves.exists()


def _count_review(request: HttpRequest) -> None:
    if reviewing.is_busy():
        raise Refusal("too_many", gettext("The site is busy with other reviews. Try again in a few minutes."))
    REVIEWS_OF_A_USER.spend(player_for(request).pk)
    REVIEWS_FROM_A_NETWORK.spend(network_of(request))


def _altered() -> str:
    return gettext("The stored moves of this match don't follow from its seed, so something was altered.")


def _coachs_words(game: str) -> Json:
    coach = coach_of(game)
    parts = {"sentences": coach.sentences, "habits": coach.habits} if coach else {}
    return {part: {code: gettext(text) for code, text in texts.items()} for part, texts in parts.items()}
