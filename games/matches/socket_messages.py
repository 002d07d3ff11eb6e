"""What a client may send on a match's socket. The table parses with these, and the API documents them."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt

from games.rules.shuffle import CUT
from games.rules.wording import gettext_noop as _

Cut = Annotated[
    str,
    Field(
        pattern=f"^{CUT.pattern}$",
        description=_("Up to 64 random ASCII letters and digits, which change the shuffle."),
    ),
]
Version = Annotated[StrictInt, Field(description=_("The version of the state that it answers."))]


class Ready(BaseModel):
    __match_args__ = ("cut",)
    type: Literal["ready"]
    cut: Cut = ""


class MakeMove(BaseModel):
    __match_args__ = ("version", "move")
    type: Literal["move"]
    version: Version
    move: object = None  # for the game's rules to judge


class Resign(BaseModel):
    type: Literal["resign"]


class Reclaim(BaseModel):
    type: Literal["reclaim"]


class Ping(BaseModel):
    type: Literal["ping"]


Command = Ready | MakeMove | Resign | Reclaim | Ping
