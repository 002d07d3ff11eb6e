"""The routes under /api/v1/."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Schema, Status
from pydantic import BaseModel, StrictInt, StrictStr

from games.api import errors
from games.api.auth import ANYONE, USERS, caller
from games.matches import offer, seating
from games.matches.changes import find
from games.matches.messages import current_state
from games.matches.records import record_of
from games.matches.refusals import Refusal
from games.rules.game import Json

api = NinjaAPI(title="Tapete", version="1", urls_namespace="api", docs_url=None)
errors.install(api)


# Not ninja's Schema, which reads attributes too, and so takes a number for an object with none.
class ClockIn(BaseModel):
    turn: StrictInt | None = None
    reserve: StrictInt | None = None


class NewMatch(BaseModel):
    game: StrictStr
    options: dict[str, Any] | None = None
    bots: list[StrictStr] | None = None
    clock: ClockIn | None = None


class Created(Schema):
    id: str


class Joined(Schema):
    id: str
    seat: int


@api.post("/matches", auth=USERS, response={201: Created})
def create_match(request: HttpRequest, body: NewMatch) -> Status[Json]:
    """Open a public, casual table with the caller and these bots at it."""
    clock = replace(offer.default_clock(), **body.clock.model_dump(exclude_none=True)) if body.clock else None
    match = seating.open_table(
        host=caller(request), game=body.game, options=body.options, bots=body.bots or (), clock=clock
    )
    return Status(201, {"id": match.id})


@api.post("/matches/{slug:match_id}/join", auth=USERS, response=Joined)
def join(request: HttpRequest, match_id: str) -> Json:
    """Take a free seat at a casual table. Safe to repeat."""
    user, match = caller(request), find(match_id)
    if match.ranked and not match.seat_of(user.pk):
        raise Refusal("forbidden", _("Programs can join casual tables only."))
    return {"id": match.id, "seat": seating.join(match_id=match_id, user=user).number}


@api.get("/matches/{slug:match_id}", auth=ANYONE)
def state(request: HttpRequest, match_id: str) -> Json:
    """The `state` message for the caller, with the whole log of the current hand."""
    return current_state(find(match_id), request.user.pk)


@api.get("/matches/{slug:match_id}/record", auth=ANYONE, url_name="record")
def record(request: HttpRequest, match_id: str) -> Json:
    """The record of a match that is over."""
    return record_of(find(match_id))
