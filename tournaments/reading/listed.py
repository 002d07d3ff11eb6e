"""A tournament's entrants as plain values. Hundreds are read after each change, and models would be slow."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.utils.translation import gettext

from accounts.models.users import shown_name
from tournaments.models import Entrant, Tournament


@dataclass(frozen=True, slots=True, kw_only=True)
class Listed:
    pk: int
    name: str
    club: str
    status: str
    checked_in: bool
    away: bool
    seed: int | None
    first_round: int | None
    last_round: int | None
    final_place: int | None
    #: Its members' names, with None for a deleted account.
    people: tuple[str | None, ...]
    user_ids: tuple[int, ...]
    has_bot_account: bool

    def __str__(self) -> str:
        return self.name or self.members

    def __hash__(self) -> int:
        return self.pk

    @property
    def members(self) -> str:
        return " / ".join([name or gettext("Deleted player") for name in self.people])

    @property
    def status_label(self) -> str:
        return str(Entrant.Status(self.status).label)

    @property
    def mark(self) -> str:
        """What goes beside the name of someone who has left."""
        return "" if self.status == Entrant.Status.ENTERED else self.status_label


_OWN = (
    "pk",
    "name",
    "club",
    "status",
    "checked_in",
    "away",
    "seed",
    "first_round",
    "last_round",
    "final_place",
)
_OF_MEMBERS = (
    "members__name",
    "members__user",
    shown_name("members__user"),
    "members__user__is_deleted",
    "members__user__is_bot",
)


def listed_in(tournament: Tournament) -> dict[int, Listed]:
    """By id, in the order in which they entered."""
    rows = tournament.entrants.order_by("entered_at", "pk", "members__pk").values_list(*_OWN, *_OF_MEMBERS)
    listed = {}
    for own, joined in groupby(rows, itemgetter(slice(len(_OWN)))):
        members = [row[len(_OWN) :] for row in joined if row[len(_OWN)] is not None]
        listed[own[0]] = Listed(
            **dict(zip(_OWN, own, strict=True)),
            people=tuple(None if deleted else shown or name for name, _, shown, deleted, _ in members),
            user_ids=tuple(user_id for _, user_id, *_ in members if user_id),
            has_bot_account=any(is_bot for *_, is_bot in members),
        )
    return listed
