"""The socket's messages, for which OpenAPI has no place of its own."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, Field

from games.matches import socket_messages
from games.matches.socket_messages import Ping, Ready, Reclaim, Resign
from games.rules.wording import gettext_noop as _
from games.web.api.schemas.play import Move
from games.web.api.schemas.state import State

PATH = "/ws/matches/{match_id}/"


class MakeMove(socket_messages.MakeMove):
    move: Move


class Pong(BaseModel):
    type: Literal["pong"]


class Error(BaseModel):
    type: Literal["error"]
    code: Literal["rate_limited", "bad_message", "stale", "not_your_turn", "illegal_move", "too_many_sockets"]
    message: str = Field(description=_("The cause, for people, in the language of `Accept-Language`."))


MESSAGES: Mapping[str, Mapping[type[BaseModel], str]] = {
    "send": {
        Ready: _(
            "Send it while the status is `starting`, or as you sit down if the match is not live. "
            "The first cut stands."
        ),
        MakeMove: _("Your move. A state with a higher version acknowledges it."),
        Resign: _("Gives up the match."),
        Reclaim: _("Takes back a seat lost to timeouts."),
        Ping: _("Checks the connection."),
    },
    "receive": {
        State: _("On connecting, and whenever anything changes."),
        Error: _("Your message was refused, and changed nothing."),
        Pong: _("The answer to `ping`."),
    },
}
