"""The two routes by which a page plays on from a sandbox: the person's move, and a bot's reply."""

import json
import logging
from collections.abc import Callable
from functools import wraps
from random import Random
from typing import TypeVar, TypeVarTuple

from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from common.addresses import network_of
from common.process_pool import ThoughtFailed
from common.ratelimit import MINUTE, Rate
from common.refusals import Refusal, json_error
from common.types import Json
from games.bots.levels import bot_for, is_instant
from games.matches.play.bots import SECONDS_TO_THINK, for_hints
from games.practice.sandbox import Sandbox

logger = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

THOUGHTS = Rate(
    "practice_thoughts",
    240,
    MINUTE,
    gettext_lazy("The bots need a rest: the limit is %(limit)s of their moves a minute."),
)


def answers_json(view: Callable[..., Json]) -> Callable[..., JsonResponse]:
    """For a POST whose view gives a dictionary, or raises a Refusal."""

    @require_POST
    @wraps(view)
    def answer(request: HttpRequest, **arguments: object) -> JsonResponse:
        try:
            return JsonResponse(view(request, **arguments))
        except Refusal as refusal:
            return json_error(refusal)

    return answer


def thought(network: str, function: Callable[[*Args], T], *args: *Args) -> T:
    """A pure function's result, from the hints' process and within the network's limit. It may refuse."""
    THOUGHTS.spend(network)
    try:
        return for_hints.think(function, *args, seconds=SECONDS_TO_THINK)
    except ThoughtFailed:
        logger.exception("A thought in practice failed")
        raise Refusal("busy", _("The bot can't think just now. Try again in a moment.")) from None


def posted_move(request: HttpRequest) -> object:
    try:
        return json.loads(request.POST.get("move", ""))
    except (ValueError, RecursionError):
        raise Refusal("bad_message", _("A move must be a JSON object.")) from None


@answers_json
def move(request: HttpRequest) -> Json:
    sandbox = Sandbox.from_token(request.POST.get("token", ""))
    if sandbox.position.turn != sandbox.seat:
        raise Refusal("not_your_turn", _("It is not your turn."))
    return sandbox.after(posted_move(request)).message()


@answers_json
def reply(request: HttpRequest) -> Json:
    sandbox = Sandbox.from_token(request.POST.get("token", ""))
    seat, game = sandbox.position.turn, sandbox.game.name
    if seat is None or seat == sandbox.seat:
        raise Refusal("not_your_turn", _("No bot is to play."))
    bot, view = bot_for(game, sandbox.level), sandbox.position.view(seat)
    if is_instant(game, sandbox.level):
        return sandbox.after(bot(view, [], Random())).message()
    return sandbox.after(thought(network_of(request), bot, view, sandbox.log_of(seat), Random())).message()
