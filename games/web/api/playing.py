"""The routes that do what a table's socket does, each with the function that the socket calls."""

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext, gettext_noop
from ninja import Router

from common.refusals import Refusal
from games.matches.output.secrecy import check_may_watch
from games.matches.output.state import current_state
from games.matches.play import leaving
from games.matches.play.changes import find
from games.matches.play.decide import Attempt, admit
from games.matches.play.moves import make_alone
from games.matches.setup import seating
from games.web.api.auth import USERS
from games.web.api.openapi import PLAY
from games.web.api.schemas.requests import Cut, NewMove, Refused
from games.web.api.schemas.state import State

router = Router(auth=USERS, tags=[PLAY])

_REFUSED = frozenset({401, 403, 404, 409, 429})
_BAD_BODY = frozenset({400, 413})
_NO_CUT = Cut()


@router.post(
    "/matches/{slug:match_id}/ready",
    response={200: State, _REFUSED | _BAD_BODY: Refused},
    description=gettext_noop(
        "Gives your cut, of which the first stands. A live table takes it once it is `starting`, "
        "and any other as soon as you sit down."
    ),
)
def ready(request: HttpRequest, match_id: str, body: Cut = _NO_CUT) -> JsonResponse:
    if not find(match_id).seat_of(request.user.pk):
        raise Refusal("not_your_turn", gettext("You are not playing at this table."))
    seating.get_ready(match_id=match_id, user_id=request.user.pk, cut=body.cut)
    return state_answer(request, match_id)


@router.post(
    "/matches/{slug:match_id}/moves",
    response={200: State, _REFUSED | _BAD_BODY: Refused},
    description=gettext_noop(
        "Makes your move. Once it is stored, answers with the events from that move on."
    ),
)
def move(request: HttpRequest, match_id: str, body: NewMove) -> JsonResponse:
    attempt = Attempt(match_id, body.version, body.move, request.user.pk)
    admit(find(match_id), attempt)  # so that nobody but the mover takes the match's lock
    make_alone(attempt)
    return state_answer(request, match_id, since=body.version)


@router.post(
    "/matches/{slug:match_id}/resign",
    response={200: State, _REFUSED: Refused},
    description=gettext_noop("Gives up the match."),
)
def resign(request: HttpRequest, match_id: str) -> JsonResponse:
    leaving.resign(match_id=match_id, user_id=request.user.pk)
    return state_answer(request, match_id)


@router.post(
    "/matches/{slug:match_id}/reclaim",
    response={200: State, _REFUSED - {409}: Refused},
    description=gettext_noop("Takes back a seat lost to timeouts."),
)
def reclaim(request: HttpRequest, match_id: str) -> JsonResponse:
    leaving.reclaim(match_id=match_id, user_id=request.user.pk)
    return state_answer(request, match_id)


def state_answer(request: HttpRequest, match_id: str, *, since: int | None = None) -> JsonResponse:
    match = find(match_id)
    check_may_watch(match, request.user.pk)
    # Not through the schema, so that it is exactly what the socket sends.
    return JsonResponse(current_state(match, request.user.pk, since=since))
