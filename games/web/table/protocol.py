"""What a socket may send, and how much. A move is for the rules to judge, and likewise for the chat."""

import json
from dataclasses import dataclass
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field, TypeAdapter, ValidationError

from common import json_depth
from common.refusals import Refusal
from common.types import Json
from games.chat import requests as chat
from games.matches.socket_messages import Command, MakeMove, Ping, Ready, Reclaim, Resign

__all__ = ["MakeMove", "Ping", "Ready", "Reclaim", "Resign"]

MAX_CHARACTERS = 4096
BURST = 40
PER_SECOND = 10

_COMMANDS = TypeAdapter(Annotated[Command, Field(discriminator="type")]).validator


@dataclass(frozen=True, slots=True)
class Chat:
    request: Json


Message = Command | Chat


def read(text: str | None) -> Message:
    message = _json_object(text)
    try:
        command: Command = _COMMANDS.validate_python(message)
    except ValidationError as error:
        if message.get("type") in chat.TYPES:
            return Chat(message)
        match error.errors()[0]["loc"]:
            case ("move", "version"):
                raise _bad(_("A move needs the version that it answers, as a whole number.")) from None
            case ("ready", "cut"):
                raise _bad(_("A cut is up to 64 ASCII letters and digits.")) from None
        raise _bad(_("The message has no known type.")) from None
    return command


def _json_object(text: str | None) -> Json:
    if text is None:
        raise _bad(_("Messages must be text, not binary."))
    if len(text) > MAX_CHARACTERS:
        raise _bad(_("A message can have at most %(limit)s characters.") % {"limit": MAX_CHARACTERS})
    try:
        message = json.loads(text)
    except RecursionError:
        raise json_depth.too_deep("bad_message") from None
    except ValueError:
        raise _bad(_("The message is not valid JSON.")) from None
    if text.count("{") + text.count("[") > json_depth.MAX_DEPTH:  # which spares every move the walk
        json_depth.check_depth(message, code="bad_message")
    if not isinstance(message, dict):
        raise _bad(_("The message must be a JSON object."))
    return message


def _bad(reason: str) -> Refusal:
    return Refusal("bad_message", reason)


@dataclass(slots=True)
class TokenBucket:
    """How many messages one socket may send. Not a `Rate`, which would send every move to the cache."""

    checked_at: float
    messages: float = BURST

    def spend(self, now: float) -> bool:
        """Take one message, if there is one."""
        self.messages = min(self.messages + (now - self.checked_at) * PER_SECOND, BURST)
        self.checked_at = now
        if self.messages < 1:
            return False
        self.messages -= 1
        return True

    def refund(self) -> None:
        self.messages += 1
