"""The bodies and parameters of HTTP requests, and the short answers to them."""

from typing import Annotated, Any, Literal

from ninja.params.functions import Query
from pydantic import BaseModel, Field, SkipValidation, StrictInt, StrictStr

from games.matches import socket_messages
from games.rules.catalog import GAMES
from games.rules.wording import gettext_noop as _
from games.web.api.schemas.play import Move

SINCE = Query(None, ge=0, description=_("A version that you know. The events are then all those after it."))
TURN = Query(None, description=_("Only those that wait for your move or `ready`."))


# Not ninja's Schema, which reads attributes too, and so takes a number for an object with none.
class ClockIn(BaseModel):
    turn: StrictInt | None = Field(None, description=_("Seconds for each turn, from 3 to 600."))
    reserve: StrictInt | None = Field(None, description=_("Spare seconds for the match, from 0 to 3,600."))
    days: StrictInt | None = Field(None, description=_("Instead of those, days for each turn: 1, 3 or 7."))


class NewMatch(BaseModel):
    game: StrictStr = Field(description=f"The game: {' or '.join(f'`{name}`' for name in GAMES)}.")
    options: dict[str, Any] | None = Field(None, description=_("Any of the game's options."))
    bots: list[StrictStr] | None = Field(
        None, description=_("A level for each house bot: `random`, `casual`, `strong` or `expert`.")
    )
    clock: ClockIn | Literal["none"] | None = Field(
        None, description=_("The site's usual clock if left out. With `none`, nobody times out.")
    )


class Cut(BaseModel):
    cut: socket_messages.Cut = ""


class NewMove(BaseModel):
    version: socket_messages.Version
    move: Annotated[Move, SkipValidation]  # for the game's rules to judge


class Created(BaseModel):
    id: str = Field(description=_("The match's id."))


class Joined(Created):
    seat: int = Field(description=_("Your seat, counted from 0."))


class Refused(BaseModel):
    code: str = Field(description=_("The cause, for programs. It never changes."))
    message: str = Field(description=_("The cause, for people, in the language of `Accept-Language`."))
