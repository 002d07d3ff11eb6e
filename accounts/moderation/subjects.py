"""What can be reported, and what staff can do to it. Each app declares its own in `moderation.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from django.urls import reverse

from accounts.models import User
from common.types import Json

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SUBJECTS: dict[str, type["Subject"]] = {}


@dataclass(frozen=True, kw_only=True)
class Remedy:
    """One thing that staff can do to a subject. Both functions run in a transaction, and may refuse."""

    name: str
    #: The button, such as "Hide the event".
    label: "StrOrPromise"
    #: A sentence for the people concerned, with no placeholder: "Staff hid your event."
    told: "StrOrPromise"
    #: Given the subject and the new name, if it asks for one. It returns what `undo` will be given.
    do: Callable[[Any, str], Json] = lambda subject, name: {}
    undo: Callable[[Any, Json], None] = lambda subject, before: None
    offered: Callable[[Any], bool] = lambda subject: True
    #: With a duration, it is undone by itself when that has passed.
    asks: Literal["", "name", "duration"] = ""
    #: A subject's acts that change the same thing are undone newest first.
    changes: str = ""
    permission: str = "accounts.change_report"


class Subject(ABC):
    """One thing, such as a player or a line of chat. A subclass that names its `kind` is registered."""

    kind: ClassVar[str]
    label: ClassVar["StrOrPromise"]
    remedies: ClassVar[Sequence[Remedy]] = ()
    #: Its words are a person's own name or speech, so the log forgets them with that account.
    personal: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            SUBJECTS[cls.kind] = cls

    @classmethod
    @abstractmethod
    def find(cls, key: str) -> Self | None:
        """The key may come from an address, so it may be any text."""

    @property
    @abstractmethod
    def key(self) -> str: ...

    @property
    @abstractmethod
    def text(self) -> str:
        """Its name or its words, as staff should read them."""

    @property
    @abstractmethod
    def responsible(self) -> User:
        """Whom a report counts against, and whom staff may also warn, silence or suspend."""

    @property
    def people(self) -> Iterable[int]:
        """The ids of the users who are told of an act."""
        return [self.responsible.pk]

    @property
    def evidence(self) -> str:
        """What a report copies."""
        return self.text

    @property
    def caption(self) -> "StrOrPromise":
        """What tells it from the other parts of a subject."""
        return self.label

    @property
    def url(self) -> str:
        """The page where it shows."""
        return ""

    @property
    def staff_url(self) -> str:
        """Where staff act on it with no report."""
        return reverse("admin:moderate", args=[self.kind, self.key])

    def context(self) -> Iterable[tuple["StrOrPromise", str]]:
        """Facts that help staff to judge, each with its label."""
        return ()

    def parts(self) -> Iterable["Subject"]:
        """What staff can act on from the same page, such as a conversation's lines."""
        return ()

    def is_beyond(self, staff: User) -> bool:
        """Whether this member of staff must leave it to another."""
        return False


def find(kind: str, key: str) -> Subject | None:
    return SUBJECTS[kind].find(key) if kind in SUBJECTS else None


def remedy_of(kind: str, name: str) -> Remedy | None:
    remedies = SUBJECTS[kind].remedies if kind in SUBJECTS else ()
    return next((remedy for remedy in remedies if remedy.name == name), None)


def as_id(key: str) -> int:
    """For `find`: the number that a key spells, or 0, which no row has."""
    return int(key) if key.isascii() and key.isdigit() and len(key) < 19 else 0
