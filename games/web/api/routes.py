"""The routes under /api/v1/. Those that act at a table are in `playing.py`."""

from dataclasses import replace
from datetime import datetime
from typing import Literal

from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from ninja import Status
from ninja.parser import Parser

from accounts.callers import user_of
from accounts.notifications.wording import listing
from common import json_depth
from common.refusals import Refusal
from common.types import Json
from games.matches.models import AnyClock, NoClock, SlowClock
from games.matches.output import turns
from games.matches.output.records import record_of
from games.matches.output.secrecy import check_may_watch
from games.matches.play.changes import find
from games.matches.setup import offer, seating
from games.web.api import errors, playing
from games.web.api.auth import ANYONE, USERS
from games.web.api.openapi import Api
from games.web.api.schemas.lists import Matches, Notifications
from games.web.api.schemas.record import Record
from games.web.api.schemas.requests import SINCE, TURN, ClockIn, Created, Joined, NewMatch, Refused
from games.web.api.schemas.state import State


class ShallowParser(Parser):
    def parse_body(self, request: HttpRequest) -> Json:
        try:
            body = super().parse_body(request)
        except RecursionError:
            raise json_depth.too_deep(errors.malformed(request)) from None
        json_depth.check_depth(body, code=errors.malformed(request))
        return body


api = Api(title="Tapete", version="1", urls_namespace="api", docs_url=None, parser=ShallowParser())
errors.install(api)
api.add_router("", playing.router)

TOKEN_OPTIONAL: Json = {"security": [{}]}


@api.post(
    "/matches",
    auth=USERS,
    response={201: Created, frozenset({400, 401, 403, 413, 429}): Refused},
    description=gettext_noop("Opens a public, casual table, and seats you and any house bots."),
)
def create_match(request: HttpRequest, body: NewMatch) -> Status[Json]:
    clock = _clock(body.clock) if body.clock else None
    match = seating.open_table(
        host=user_of(request), game=body.game, options=body.options, bots=body.bots or (), clock=clock
    )
    return Status(201, {"id": match.id})


def _clock(given: ClockIn | Literal["none"]) -> AnyClock:
    if isinstance(given, str):
        return NoClock()
    seconds = given.model_dump(exclude_none=True, exclude={"days"})
    if given.days is None:
        return replace(offer.default_clock(), **seconds)
    if seconds:
        raise Refusal("bad_clock", gettext("A clock has either days, or seconds and a reserve."))
    return SlowClock(given.days)


@api.get(
    "/matches",
    auth=USERS,
    response={200: Matches, frozenset({400, 401, 429}): Refused},
    description=gettext_noop("Your unfinished matches, with the soonest deadline first."),
)
def matches(request: HttpRequest, turn: Literal["mine"] | None = TURN) -> Json:
    user_id = user_of(request).pk
    columns = ("id", "game", "status", "version", "pace", "ranked", "runs_out_at")
    mine = {row["id"]: row for row in turns.waiting_for(user_id).values(*columns)}
    rows = mine.values() if turn else turns.unfinished(user_id).values(*columns)
    return {
        "matches": [
            {**row, "my_turn": row["id"] in mine, "time_left": _seconds_until(row["runs_out_at"])}
            for row in rows
        ]
    }


def _seconds_until(moment: datetime | None) -> float | None:
    return round(max((moment - timezone.now()).total_seconds(), 0), 1) if moment else None


@api.post(
    "/matches/{slug:match_id}/join",
    auth=USERS,
    response={200: Joined, frozenset({401, 403, 404, 409, 429}): Refused},
    description=gettext_noop("Takes a free seat at a casual table. It is safe to repeat."),
)
def join(request: HttpRequest, match_id: str) -> Json:
    user, match = user_of(request), find(match_id)
    if match.ranked and not match.seat_of(user.pk):
        raise Refusal("forbidden", gettext("Programs can join casual tables only."))
    return {"id": match.id, "seat": seating.join(match_id=match_id, user=user).number}


@api.get(
    "/matches/{slug:match_id}",
    auth=ANYONE,
    response={200: State, frozenset({400, 401, 403, 404, 429}): Refused},
    description=gettext_noop("The table as you may see it, with all the events of the current hand."),
    openapi_extra=TOKEN_OPTIONAL,
)
def state(request: HttpRequest, match_id: str, since: int | None = SINCE) -> JsonResponse:
    return playing.state_answer(request, match_id, since=since)


@api.get(
    "/matches/{slug:match_id}/record",
    auth=ANYONE,
    url_name="record",
    response={200: Record, frozenset({401, 403, 404, 409, 429}): Refused},
    description=gettext_noop("Every move of a match that is over, and its seed."),
    openapi_extra=TOKEN_OPTIONAL,
)
def record(request: HttpRequest, match_id: str) -> JsonResponse:
    match = find(match_id)
    check_may_watch(match, request.user.pk)
    return JsonResponse(record_of(match))


@api.get(
    "/notifications",
    auth=USERS,
    response={200: Notifications, frozenset({401, 429}): Refused},
    description=gettext_noop("Your inbox, newest first. Asking for it marks nothing as read."),
)
def notifications(request: HttpRequest) -> Json:
    return {"notifications": listing(user_of(request).pk)}
