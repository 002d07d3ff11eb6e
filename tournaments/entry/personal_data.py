"""What tournaments hold about a user, for their export and the deletion of their account."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts.models import User
from accounts.personal_data import deleting_account, exported
from tournaments import control
from tournaments.entry import places, registration
from tournaments.models import Entrant, Invitation, LogEntry, Tournament

Rows = Iterable[Mapping[str, Any]]

#: Acts that outlive a place on the list, and so hold names as text, with the ids of the `users` named.
NAMING = {"removed": ("name",), "substituted": ("name", "substitute")}
NOBODY = "—"


@exported("tournament_entries")
def entries(user: User) -> Rows:
    own = Entrant.objects.filter(members__user=user).select_related("tournament")
    for each in own.prefetch_related("members__user"):
        facts = {name: getattr(each, name) for name in ("status", "seed", "final_place", "entered_at")}
        yield {"id": each.tournament_id, "tournament": each.tournament.name, "entrant": str(each), **facts}


@exported("tournaments_organised")
def organised(user: User) -> Rows:
    own = Tournament.objects.filter(Q(organiser=user) | Q(co_organisers=user)).distinct()
    return own.order_by("created_at").values(
        "id", "name", "description", "game", "format", "status", "starts_at"
    )


@exported("tournament_invitations")
def invitations(user: User) -> Rows:
    for each in _invitations_of(user).select_related("sender", "recipient", "entrant__tournament"):
        yield {
            "tournament": each.entrant.tournament.name,
            "from": str(each.sender),
            "to": str(each.recipient),
        }


@receiver(deleting_account)
def forget(user: User, **_: object) -> None:
    """Results stay, under a nameless user. Whatever was still to come goes."""
    _invitations_of(user).delete()
    for entrant in Entrant.objects.filter(members__user=user).select_related("tournament"):
        still_playing = entrant.tournament.status in places.UNDER_WAY and entrant.last_round is None
        if still_playing or not entrant.first_round:
            registration.withdraw(tournament_id=entrant.tournament_id, user=user)
    user.co_organised.clear()
    _give_up_organising(user)
    for entry in LogEntry.objects.filter(act__in=NAMING).iterator():
        if user.pk in entry.details["users"]:
            entry.details |= dict.fromkeys(NAMING[entry.act], NOBODY)
            entry.save()


def _give_up_organising(user: User) -> None:
    """An online tournament runs by itself, and a co-organiser can run any other."""
    user.tournaments.filter(status=Tournament.Status.DRAFT).delete()
    unattended = user.tournaments.filter(co_organisers=None)
    stuck = Q(status=Tournament.Status.PAUSED) | Q(
        online=False, status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING]
    )
    for tournament in unattended.filter(stuck):
        control.cancel(tournament_id=tournament.pk, by=user)


def _invitations_of(user: User) -> QuerySet[Invitation]:
    return Invitation.objects.filter(Q(sender=user) | Q(recipient=user))
