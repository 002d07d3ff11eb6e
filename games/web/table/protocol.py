"""Reads what a socket sends. What a move says is for the rules to judge, and likewise for the chat."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

from common import json_depth
from common.refusals import Refusal
from common.types import Json
from games.chat import requests as chat
from games.rules.shuffle import CUT

MAX_CHARACTERS = 4096


@dataclass(frozen=True, slots=True)
class Ready:
    cut: str


@dataclass(frozen=True, slots=True)
class MakeMove:
    version: int
    move: object


@dataclass(frozen=True, slots=True)
class Chat:
    request: Json


class Resign: ...


class Reclaim: ...


class Ping: ...


Message = Ready | MakeMove | Chat | Resign | Reclaim | Ping


def read(text: str | None) -> Message:
    message = _json_object(text)
    match message.get("type"):
        case "move":
            if type(message.get("version")) is not int:
                raise _bad(_("A move needs the version that it answers, as a whole number."))
            return MakeMove(message["version"], message.get("move"))
        case "ready":
            cut = message.get("cut", "")
            if not (isinstance(cut, str) and CUT.fullmatch(cut)):
                raise _bad(_("A cut is up to 64 ASCII letters and digits."))
            return Ready(cut)
        case "resign":
            return Resign()
        case "reclaim":
            return Reclaim()
        case "ping":
            return Ping()
        case kind if kind in chat.TYPES:
            return Chat(message)
    raise _bad(_("The message has no known type."))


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
