"""A player as a subject of moderation: warnings, silence, their name, and suspension."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from accounts.models import Act, Report, User
from accounts.moderation import acts, suspension
from accounts.moderation.subjects import Remedy, Subject, as_id
from accounts.moderation.wording import with_terms
from accounts.preferences import as_read_by
from accounts.renaming import changes
from common.refusals import Refusal
from common.types import Json

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

CHANGE_USERS = "accounts.change_user"


def _suspend(player: "Player", _name: str) -> Json:
    suspension.suspend(player.user)
    return {}


def _restore(player: "Player", _name: str) -> Json:
    suspension.restore(player.user)
    return {}


def _restore_name(player: "Player", before: Json) -> None:
    changes.restore(player.user, before["former"])


WARN = Remedy(name="warn", label=_("Warn"), told=_("The staff have given you a warning."))
SILENCE = Remedy(
    name="silence",
    label=_("Silence in chat"),
    told=_("The staff have stopped you from writing in chat."),
    offered=lambda player: not player.under("silence"),
    asks="duration",
    changes="voice",
)
RENAME = Remedy(
    name="rename",
    label=_("Rename the player"),
    told=_("The staff have changed your name. You can still log in with the old one."),
    do=lambda player, name: {"former": changes.rename(player.user, name)},
    undo=_restore_name,
    asks="name",
    changes="name",
    permission=CHANGE_USERS,
)
HIDE = Remedy(
    name="hide",
    label=_("Hide the name"),
    told=_("The staff have hidden your name. You can still log in with it."),
    do=lambda player, _name: {"former": changes.hide(player.user)},
    undo=_restore_name,
    offered=lambda player: not player.is_nameless,
    changes="name",
    permission=CHANGE_USERS,
)
SUSPEND = Remedy(
    name="suspend",
    label=_("Suspend the account"),
    told=_("The staff have suspended your account."),
    do=_suspend,
    undo=lambda player, _before: suspension.restore(player.user),
    offered=lambda player: player.user.is_active,
    asks="duration",
    changes="access",
    permission=CHANGE_USERS,
)
#: For a suspension that the log doesn't have, such as one that is older than it.
RESTORE = Remedy(
    name="restore",
    label=_("Restore the account"),
    told=_("The staff have restored your account."),
    do=_restore,
    undo=lambda player, _before: suspension.suspend(player.user),
    offered=lambda player: not (player.user.is_active or player.under("suspend")),
    changes="access",
    permission=CHANGE_USERS,
)


@dataclass
class Player(Subject):
    kind = "player"
    label = _("Player")
    remedies = (WARN, SILENCE, RENAME, HIDE, SUSPEND, RESTORE)
    personal = True

    user: User

    @classmethod
    def find(cls, key: str) -> Self | None:
        """An applicant is inactive too, and restoring them would let them in."""
        user = User.objects.filter(pk=as_id(key), is_deleted=False, application=None).first()
        return cls(user) if user else None

    @property
    def key(self) -> str:
        return str(self.user.pk)

    @property
    def text(self) -> str:
        return f"{self.user} (@{self.user.username})" if self.user.display_name else str(self.user)

    @property
    def responsible(self) -> User:
        return self.user

    @property
    def is_nameless(self) -> bool:
        """Their name was hidden, and nobody has given them another."""
        last = acts.in_force(self.kind, self.key).filter(remedy__in=[RENAME.name, HIDE.name]).last()
        return last is not None and last.remedy == HIDE.name and not self.user.display_name

    def context(self) -> Iterator[tuple["StrOrPromise", str]]:
        joined = date_format(timezone.localtime(self.user.date_joined), "DATE_FORMAT")
        yield _("Guest since") if self.user.is_guest else _("Member since"), joined
        yield _("Reports upheld"), str(self.user.reports.filter(status=Report.Status.UPHELD).count())
        if self.under(SILENCE.name):
            yield _("Chat"), pgettext("account", "silenced")
        if not self.user.is_active:
            yield _("Account"), pgettext("account", "suspended")

    def is_beyond(self, staff: User) -> bool:
        return staff == self.user or outranks(self.user, staff)

    def under(self, remedy: str) -> Act | None:
        """The act of this remedy that holds them now."""
        return acts.in_force(self.kind, self.key).filter(remedy=remedy).last()


def outranks(user: User, staff: User) -> bool:
    """Only a superuser acts on other staff."""
    return (user.is_staff or user.is_superuser) and not staff.is_superuser


def check_not_silenced(user: User) -> None:
    if act := Player(user).under(SILENCE.name):
        raise Refusal("forbidden", with_terms(str(SILENCE.told), until=act.until, reason=act.reason))


def end_served_suspension(user: User) -> None:
    """At the login, which must not wait for the task that ends the others."""
    acts.end_expired(acts.acts_on(Player.kind, user.pk))
    user.refresh_from_db(fields=["is_active"])


def set_suspended(user: User, suspended: bool, *, staff: User, report: Report | None = None) -> None:
    """For the admin's lists and checkbox, which ask for no time. The reason is the report's, if any."""
    player = Player(user)
    if suspended:
        with as_read_by(user):
            reason = report.get_reason_display() if report else ""
        acts.do(player, SUSPEND.name, staff=staff, reason=reason, report=report)
    elif act := acts.acts_on(player.kind, player.key).filter(remedy=SUSPEND.name, ended_at=None).last():
        acts.undo(act, staff=staff)
    else:
        acts.do(player, RESTORE.name, staff=staff, reason="")
