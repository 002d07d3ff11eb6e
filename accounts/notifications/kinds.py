"""The kinds of notification. Each app declares its own in `notifications.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

#: JSON, with ids in place of users' names, and never a card. `wording.py` adds the names.
Facts = Mapping[str, Any]
Word = Callable[[Facts], str]

KINDS: dict[str, "Kind"] = {}


@dataclass(frozen=True)
class Kind:
    name: str
    label: "StrOrPromise"
    word: Word
    #: It is held back at night.
    can_wait: bool
    #: Several go in one mail.
    gathered: bool
    #: Each channel's default, which a user can change.
    push: bool
    mail: bool
    #: For a kind that only staff get: whoever lacks it is offered no choice about it.
    permission: str = ""


def kind(
    name: str,
    *,
    label: "StrOrPromise",
    can_wait: bool = True,
    gathered: bool = False,
    push: bool = True,
    mail: bool = False,
    permission: str = "",
) -> Callable[[Word], Word]:
    """Decorates a function that words a notification's facts, as plain text in the active language."""

    def register(word: Word) -> Word:
        KINDS[name] = Kind(name, label, word, can_wait, gathered, push, mail, permission)
        return word

    return register
