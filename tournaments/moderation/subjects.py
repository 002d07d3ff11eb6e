"""An event, a season, an announcement and each name that was typed on a list, as moderation sees them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.moderation.subjects import Remedy, Subject, as_id
from common.types import Json
from tournaments.desk.undo.undoing import undo_cancellation
from tournaments.engine import control
from tournaments.models import Announcement, Entrant, Member, Season, Tournament
from tournaments.moderation import rewriting

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Facts = Iterator[tuple["StrOrPromise", str]]

#: On the page where staff act on their event.
ANNOUNCEMENTS_SHOWN = 5


def _cancel(subject: Subject, name: str) -> Json:
    control.cancel(tournament_id=subject.key, by=None)
    return {}  # The tournament's own journal has all that an undo needs.


def _restore(subject: Subject, kept: Json) -> None:
    rewriting.restore_events(kept)


@dataclass
class EventSubject(Subject):
    event: Tournament

    kind = "tournament"
    label = _("Tournament")
    remedies = (
        Remedy(
            name="rename",
            label=_("Rename the tournament"),
            told=_("Staff renamed your tournament."),
            asks="name",
            do=lambda subject, name: rewriting.rename_event(subject.event, name),
            undo=_restore,
            offered=lambda subject: not subject.event.hidden,
            changes="name",
        ),
        Remedy(
            name="hide",
            label=_("Hide the tournament"),
            told=_("Staff hid your tournament's name and texts, and took it off the lists. Play can go on."),
            do=lambda subject, name: rewriting.hide_event(subject.event),
            undo=_restore,
            offered=lambda subject: not subject.event.hidden,
            changes="name",
        ),
        Remedy(
            name="cancel",
            label=_("Cancel the tournament"),
            told=_("Staff cancelled your tournament."),
            do=_cancel,
            undo=lambda subject, kept: undo_cancellation(tournament_id=subject.key),
            offered=lambda subject: subject.event.status in control.CAN_BE_CANCELLED,
            permission="tournaments.change_tournament",
        ),
    )

    @classmethod
    def find(cls, key: str) -> Self | None:
        event = Tournament.objects.filter(pk=key).first() if key.isalnum() else None
        return cls(event) if event else None

    @property
    def key(self) -> str:
        return self.event.pk

    @property
    def text(self) -> str:
        return self.event.name

    @property
    def evidence(self) -> str:
        return "\n".join([self.text, *(text for _label, text in self._texts())])

    @property
    def responsible(self) -> User:
        return self.event.organiser

    @property
    def url(self) -> str:
        return self.event.get_absolute_url()

    def context(self) -> Facts:
        yield _("Status"), self.event.get_status_display()
        yield from self._texts()
        if others := rewriting.namesakes_of(self.event).count() - 1:
            yield _("Others of this name that a new name goes to"), str(others)

    def _texts(self) -> Facts:
        texts = {
            _("Description"): self.event.description,
            _("Venue"): self.event.venue,
            _("Entry fee"): self.event.fee,
            _("Prizes"): self.event.prizes,
            _("Why it was cancelled"): self.event.cancel_reason,
        }
        return ((label, text) for label, text in texts.items() if text)

    def parts(self) -> Iterator[Subject]:
        return map(AnnouncementSubject, self.event.announcements.all()[:ANNOUNCEMENTS_SHOWN])


@dataclass
class AnnouncementSubject(Subject):
    announcement: Announcement

    kind = "announcement"
    label = _("Announcement")
    personal = True
    remedies = (
        Remedy(
            name="hide",
            label=_("Take the announcement down"),
            told=_("Staff took down an announcement of yours."),
            do=lambda subject, name: rewriting.hide_announcement(subject.announcement),
            undo=lambda subject, kept: rewriting.show_announcement(subject.announcement),
            offered=lambda subject: not subject.announcement.hidden,
            changes="hidden",
        ),
    )

    @classmethod
    def find(cls, key: str) -> Self | None:
        found = Announcement.objects.filter(pk=as_id(key)).first()
        return cls(found) if found else None

    @property
    def key(self) -> str:
        return str(self.announcement.pk)

    @property
    def text(self) -> str:
        return self.announcement.text

    @property
    def responsible(self) -> User:
        return self.announcement.author

    @property
    def url(self) -> str:
        return self.announcement.tournament.get_absolute_url()

    def context(self) -> Facts:
        yield _("Tournament"), self.announcement.tournament.name


@dataclass
class TypedName(Subject):
    """An account's name is not one of these: staff change that on the account."""

    row: Entrant | Member

    rows: ClassVar[QuerySet[Any]]
    field: ClassVar[str] = "name"
    personal = True
    remedies = (
        Remedy(
            name="rename",
            label=_("Change this name"),
            told=_("Staff changed a name on a tournament's list."),
            asks="name",
            do=lambda subject, name: rewriting.rename_typed(subject.row, subject.field, name),
            undo=_restore,
            offered=lambda subject: bool(subject.typed),
            changes="name",
        ),
        Remedy(
            name="hide",
            label=_("Hide this name"),
            told=_("Staff hid a name on a tournament's list."),
            do=lambda subject, name: rewriting.hide_typed(subject.row, subject.field),
            undo=_restore,
            offered=lambda subject: subject.typed.lstrip("#0123456789") != "",
            changes="name",
        ),
    )

    @classmethod
    def find(cls, key: str) -> Self | None:
        row = cls.rows.filter(pk=as_id(key)).first()
        return cls(row) if row else None

    @property
    def key(self) -> str:
        return str(self.row.pk)

    @property
    def typed(self) -> str:
        return str(getattr(self.row, self.field))

    @property
    def text(self) -> str:
        return self.typed or "—"

    @property
    def entrant(self) -> Entrant:
        return rewriting.entrant_of(self.row)

    @property
    def responsible(self) -> User:
        return self.row.tournament.organiser

    @property
    def people(self) -> list[int]:
        players = self.entrant.members.filter(user__isnull=False).values_list("user", flat=True)
        return [self.responsible.pk, *players]

    @property
    def url(self) -> str:
        return reverse("tournaments:entrants", args=[self.row.tournament_id])

    def context(self) -> Facts:
        yield _("Tournament"), self.row.tournament.name
        yield _("Players"), " / ".join(map(str, self.entrant.members.all()))
        if others := rewriting.related_to(self.row.tournament).count() - 1:
            yield _("Others of its series or season in which it changes too"), str(others)


class PairName(TypedName):
    kind = "entrant"
    label = _("Entrant's name")
    rows = Entrant.objects.all()


class PlayerName(TypedName):
    kind = "entrant_player"
    label = _("Name of a player with no account")
    rows = Member.objects.all()


class ClubName(TypedName):
    kind = "entrant_club"
    label = _("Entrant's club")
    rows = Entrant.objects.all()
    field = "club"


def typed_names_of(entrant: Entrant) -> list[TypedName]:
    players = (PlayerName(member) for member in entrant.members.all() if not member.bot)
    return [each for each in (PairName(entrant), *players, ClubName(entrant)) if each.typed]


@dataclass
class SeasonSubject(Subject):
    season: Season

    kind = "season"
    label = _("Season")
    remedies = (
        Remedy(
            name="rename",
            label=_("Rename the season"),
            told=_("Staff renamed your season."),
            asks="name",
            do=lambda subject, name: rewriting.rename_season(subject.season, name),
            undo=lambda subject, kept: rewriting.restore_season(subject.season, kept),
            changes="name",
        ),
        Remedy(
            name="hide",
            label=_("Hide the season"),
            told=_("Staff hid your season's name, and took it off the lists."),
            do=lambda subject, name: rewriting.hide_season(subject.season),
            undo=lambda subject, kept: rewriting.restore_season(subject.season, kept),
            offered=lambda subject: not rewriting.is_hidden(subject.season),
            changes="name",
        ),
        Remedy(
            name="unlist",
            label=_("Take the season off the lists"),
            told=_("Staff took your season off the lists."),
            do=lambda subject, name: rewriting.unlist_season(subject.season),
            undo=lambda subject, kept: rewriting.restore_season(subject.season, kept),
            offered=lambda subject: not subject.season.unlisted,
            changes="name",
            permission="tournaments.change_season",
        ),
    )

    @classmethod
    def find(cls, key: str) -> Self | None:
        season = Season.objects.filter(pk=key).first() if key.isalnum() else None
        return cls(season) if season else None

    @property
    def key(self) -> str:
        return self.season.pk

    @property
    def text(self) -> str:
        return self.season.name

    @property
    def responsible(self) -> User:
        return self.season.organiser

    @property
    def url(self) -> str:
        return self.season.get_absolute_url()
