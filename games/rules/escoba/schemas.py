"""Escoba's moves, views and events, for the OpenAPI document."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from games.rules.schemas import EventKeys, Schemas, View
from games.rules.wording import gettext_noop as _


class EscobaPlay(BaseModel):
    type: Literal["play"]
    card: str = Field(description=_("The card from your hand."))
    capture: list[str] = Field(description=_("The table's cards that make 15 with it, or none."))


class EscobaView(View):
    game: Literal["escoba"]
    table: list[str] = Field(description=_("The cards face up."))
    stock: int = Field(description=_("How many cards are still to be dealt."))
    escobas: list[int] = Field(description=_("Each side's escobas in this hand."))
    captured: list[int] = Field(description=_("How many cards each side has taken."))
    legal: list[EscobaPlay] = Field(description=_("Every move open to you. Empty out of turn."))


class EscobaEvent(EventKeys):
    table: list[str] = Field([], description=_("Escoba's `hand`: the four cards face up."))
    card: str = Field("", description=_("Escoba's `play`: the card played."))
    capture: list[str] = Field([], description=_("Escoba's `play` and `opening`: the cards taken."))
    escoba: bool = Field(False, description=_("Escoba's `play`: whether it swept the table."))
    escobas: int = Field(0, description=_("`opening`: 1 for 15, and 2 for 30."))
    leftovers: dict[str, Any] = Field(
        {}, description=_("Escoba's `score`: the last `cards`, and the `side` that got them.")
    )


SCHEMAS = Schemas(
    moves=[EscobaPlay], view=EscobaView, event_types=["deal", "opening", "play"], event_keys=EscobaEvent
)
