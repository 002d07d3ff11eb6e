"""A room's talk as staff see it, and hiding a line of it."""

from dataclasses import dataclass
from typing import Self

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.moderation.players import outranks
from accounts.moderation.subjects import Remedy, Subject, as_id
from common.types import Json
from games.chat.hearing import LOG_LENGTH, resend_log
from games.chat.models import Line

#: The newest. It is more than a page shows, since listeners' logs leave out different lines.
LINES_SHOWN = 3 * LOG_LENGTH


def _set_hidden(line: Line, hidden: bool) -> Json:
    Line.objects.filter(pk=line.pk).update(hidden=hidden)
    resend_log(line.room)
    return {}


def _show_again(said: "ChatLine", _before: Json) -> None:
    _set_hidden(said.line, False)


@dataclass
class ChatLine(Subject):
    kind = "line"
    label = _("Chat message")
    remedies = (
        Remedy(
            name="hide",
            label=_("Hide the message"),
            told=_("The staff have hidden something that you wrote in chat."),
            do=lambda said, _name: _set_hidden(said.line, True),
            undo=_show_again,
            offered=lambda said: not said.line.hidden,
            changes="hidden",
        ),
    )
    personal = True

    line: Line

    @classmethod
    def find(cls, key: str) -> Self | None:
        """The key has the room, so that nobody reads every private table by counting."""
        room, _colon, number = key.rpartition(":")
        line = Line.objects.filter(pk=as_id(number), room=room).select_related("author").first()
        return cls(line) if line else None

    @property
    def key(self) -> str:
        return f"{self.line.room}:{self.line.pk}"

    @property
    def text(self) -> str:
        return str(self.line)

    @property
    def caption(self) -> str:
        said = f"{timezone.localtime(self.line.said_at):%H:%M} · {self.line.author}"
        return _("%(line)s (hidden)") % {"line": said} if self.line.hidden else said

    @property
    def responsible(self) -> User:
        return self.line.author

    def is_beyond(self, staff: User) -> bool:
        return outranks(self.line.author, staff)


@dataclass
class Conversation(Subject):
    kind = "chat"
    label = _("Chat")

    lines: list[Line]

    @classmethod
    def find(cls, key: str) -> Self | None:
        newest = Line.objects.filter(room=key).select_related("author").order_by("-pk")[:LINES_SHOWN]
        return cls(list(newest)[::-1]) if newest else None

    @property
    def key(self) -> str:
        return self.lines[-1].room

    @property
    def text(self) -> str:
        return ""

    @property
    def responsible(self) -> User:
        """Whoever spoke last. A report names its own."""
        return self.lines[-1].author

    def parts(self) -> list[ChatLine]:
        return [ChatLine(line) for line in self.lines]
