"""What every game's views and events have, for the OpenAPI document. Nothing is parsed with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from games.rules.wording import gettext_noop as _


class View(BaseModel):
    game: str
    options: dict[str, Any]
    seat: int | None = Field(description=_("Your seat, or null for a spectator."))
    hand_number: int = Field(description=_("The hand, counted from 1."))
    dealer: int = Field(description=_("The seat that dealt."))
    turn: int | None = Field(description=_("The seat to move, or null at the end."))
    hand: list[str] = Field(description=_("Your cards."))
    hand_sizes: list[int] = Field(description=_("How many cards each seat holds."))
    scores: list[int] = Field(description=_("Each side's score from finished hands."))
    last_hand: dict[str, Any] | None = Field(description=_("The score sheet of the previous hand."))


class EventKeys(BaseModel):
    auto: bool = Field(False, description=_("Made by the site for an absent player."))
    forced: bool = Field(False, description=_("The only legal move, which a slow match makes at once."))
    seat: int = Field(0, description=_("The seat that played, swept or discarded."))
    cards: list[str] = Field(
        [], description=_("Your own cards, dealt or played. In `reveal`, those turned up.")
    )
    number: int = Field(0, description=_("`hand`: its number."))
    dealer: int = Field(0, description=_("`hand`: the seat that dealt."))
    points: list[int] = Field([], description=_("`score`: each side's points in the hand."))


@dataclass(frozen=True, slots=True, kw_only=True)
class Schemas:
    """What `games/rules/NAME/schemas.py` may give as `SCHEMAS`."""

    moves: Sequence[type[BaseModel]]
    view: type[View]
    #: Its types of event besides `hand` and `score`, and the keys that it adds to any type.
    event_types: Sequence[str]
    event_keys: type[EventKeys]
