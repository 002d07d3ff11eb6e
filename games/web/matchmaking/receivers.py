"""What matchmaking does when a match ends or is chosen, and when an account is exported or deleted."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts.models import User
from accounts.personal_data import deleting_account, exported
from common.refusals import Refusal
from games.matches.models import Match
from games.matches.setup.entitlement import choosing_ranked
from games.matches.signals import barring_from_ranked, match_ended
from games.web.matchmaking import penalties
from games.web.matchmaking.models import Invitation, Lapse, Ticket, queue_lock

Rows = Iterable[Mapping[str, Any]]


@receiver(match_ended)
def penalise_leavers(match: Match, **_: object) -> None:
    penalties.note_penalties(match)


@receiver(choosing_ranked)
def refuse_while_waiting(user: User, **_: object) -> None:
    if wait := penalties.explain_wait(user):
        raise Refusal("must_wait", wait)


@receiver(barring_from_ranked)
def those_who_must_wait(user_ids: Collection[int], **_: object) -> Iterable[int]:
    return penalties.waits_of(user_ids)


@exported("queue")
def place_in_the_queue(user: User) -> Rows:
    return Ticket.objects.filter(user=user).values("ladder", "joined_at")


@exported("queue_waits")
def waits(user: User) -> Rows:
    return Lapse.objects.filter(user=user).values("kind", "at", "wait_until")


@exported("invitations")
def invitations(user: User) -> Rows:
    for each in _invitations_of(user).select_related("sender", "recipient"):
        terms = {name: getattr(each, name) for name in ("game", "ranked", "ladder", "sent_at", "answer")}
        yield {"from": str(each.sender), "to": str(each.recipient), **terms}


@receiver(deleting_account)
def forget(user: User, **_: object) -> None:
    with queue_lock():
        Ticket.objects.filter(user=user).delete()
        Lapse.objects.filter(user=user).delete()
        _invitations_of(user).delete()


def _invitations_of(user: User) -> QuerySet[Invitation]:
    return Invitation.objects.filter(Q(sender=user) | Q(recipient=user))
