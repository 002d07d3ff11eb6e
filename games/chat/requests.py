"""Reads what a client asks of the chat."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import Report
from accounts.moderation.reporting import MAX_NOTE
from common.refusals import Refusal
from games.chat.models import MAX_TEXT
from games.chat.phrases import PHRASES

TYPES = ("listen", "say", "read", "block", "unblock", "report")
# These reorder the text around them, so that a line could read as something that it is not.
DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Listen: ...


@dataclass(frozen=True, slots=True)
class Say:
    phrase: str = ""
    text: str = ""


@dataclass(frozen=True, slots=True)
class MarkRead:
    line_id: int


@dataclass(frozen=True, slots=True)
class SetBlock:
    user_id: int
    blocked: bool


@dataclass(frozen=True, slots=True)
class Complain:
    user_id: int
    reason: str
    note: str


Request = Listen | Say | MarkRead | SetBlock | Complain


def read(message: Mapping[str, object]) -> Request:
    """`message` has one of TYPES."""
    match message["type"]:
        case "say":
            return _say(message)
        case "read":
            return MarkRead(_id(message.get("line"), _("“line” must be the id of a line of the chat.")))
        case "block" | "unblock" as kind:
            return SetBlock(_user_id(message), blocked=kind == "block")
        case "report":
            reason = _one_of(Report.Reason.values, message, "reason")
            return Complain(_user_id(message), reason, _plain(message.get("note", ""), MAX_NOTE))
    return Listen()


def _say(message: Mapping[str, object]) -> Say:
    if ("phrase" in message) == ("text" in message):
        raise _bad(_("Send either a set phrase or a text."))
    if "phrase" in message:
        return Say(phrase=_one_of(list(PHRASES), message, "phrase"))
    text = _plain(message["text"], MAX_TEXT)
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in text):
        raise _bad(_("Write something first."))
    return Say(text=text)


def _plain(text: object, limit: int) -> str:
    """One line of text that any database can store."""
    if not isinstance(text, str):
        raise _bad(_("A text must be a string."))
    text = " ".join(text.translate(DIRECTION_CONTROLS).split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise _bad(_("The text has characters that can't be shown."))
    if len(text) > limit:
        raise Refusal("too_long", _("The text can have at most %(limit)s characters.") % {"limit": limit})
    return text


def _one_of(choices: list[str], message: Mapping[str, object], key: str) -> str:
    if (choice := message.get(key)) not in choices:
        raise _bad(_("“%(key)s” must be one of: %(choices)s.") % {"key": key, "choices": ", ".join(choices)})
    return str(choice)


def _user_id(message: Mapping[str, object]) -> int:
    return _id(message.get("user"), _("“user” must be the number that the chat gives for that person."))


def _id(number: object, otherwise: str) -> int:
    if type(number) is not int or not 0 < number < 2**63:
        raise _bad(otherwise)
    return number


def _bad(reason: str) -> Refusal:
    return Refusal("bad_message", reason)
