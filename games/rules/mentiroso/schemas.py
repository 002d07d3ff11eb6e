"""Mentiroso's moves, views and events, for the OpenAPI document."""

from typing import Literal

from pydantic import BaseModel, Field

from games.rules.schemas import EventKeys, Schemas, View
from games.rules.wording import gettext_noop as _


class MentirosoPlay(BaseModel):
    type: Literal["play"]
    cards: list[str] = Field(description=_("One to three cards from your hand."))
    claim: int = Field(description=_("The rank that you name. After the lead, it is the round's."))


class Challenge(BaseModel):
    type: Literal["challenge"]


class Discard(BaseModel):
    type: Literal["discard"]
    ranks: list[int] = Field(description=_("The quartets to discard, or none."))


class MentirosoView(View):
    game: Literal["mentiroso"]
    pile: int = Field(description=_("How many cards are in the pile."))
    claim: int | None = Field(description=_("The round's rank, or null before the lead."))
    last_play: dict[str, int] | None = Field(
        description=_("The `seat` and `count` of the round's latest play.")
    )
    discarded: list[int] = Field(description=_("The ranks that are out of play."))
    discarding: bool = Field(description=_("Whether the seat to move is choosing quartets."))
    quartets: list[int] = Field(description=_("The ranks that you may discard now."))
    actions: list[Literal["play", "challenge", "discard"]] = Field(
        description=_("The types of move open to you now.")
    )


class MentirosoEvent(EventKeys):
    count: int = Field(0, description=_("Mentiroso's `play`: how many cards."))
    claim: int = Field(0, description=_("Mentiroso's `play` and `reveal`: the rank named."))
    truthful: bool = Field(False, description=_("`reveal`: whether the cards were as claimed."))
    challenger: int | None = Field(None, description=_("`reveal`: who challenged. Null for last cards."))
    taker: int | None = Field(None, description=_("`reveal`: who took the pile, if anyone."))
    taken: int = Field(0, description=_("`reveal`: how many cards were taken."))
    pile: list[str] = Field([], description=_("`reveal`, for the taker alone: the pile, in order."))
    ranks: list[int] = Field([], description=_("`discard`: the quartets discarded."))
    winner: int = Field(0, description=_("Mentiroso's `score`: the seat that won."))
    reason: str = Field("", description=_("Mentiroso's `score`: `last_cards`, `quartets` or `stalled`."))


SCHEMAS = Schemas(
    moves=[MentirosoPlay, Challenge, Discard],
    view=MentirosoView,
    event_types=["play", "reveal", "discard"],
    event_keys=MentirosoEvent,
)
