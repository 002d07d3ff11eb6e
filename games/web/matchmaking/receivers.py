"""What matchmaking does as tables fill and matches end, and about blocks, exports and closed accounts."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.guests import keeping_guests
from accounts.models import Block, User
from accounts.moderation.suspension import suspending
from accounts.personal_data import deleting_account, exported
from common.feeds import changed
from common.refusals import Refusal
from games.matches.models import Match, Pace, Seat
from games.matches.output.turns import held_seats
from games.matches.setup.entitlement import choosing_ranked
from games.matches.setup.rematch import rematch_offered
from games.matches.setup.seating import keeping_seat, seat_taken
from games.matches.signals import barring_from_ranked, match_ended
from games.web.matchmaking import notifications, penalties, slow_challenges
from games.web.matchmaking.invitations import withdraw
from games.web.matchmaking.models import Invitation, Lapse, Ticket, queue_lock

Rows = Iterable[Mapping[str, Any]]


@receiver(match_ended)
def penalise_leavers(match: Match, **_: object) -> None:
    penalties.note_penalties(match)


@receiver(match_ended)
def close_offers_of_table(match: Match, **_: object) -> None:
    if match.is_arranged and match.started_at is None:
        notifications.forget_table(match)
        if not match.is_live:
            slow_challenges.note_called_off(match)


@receiver(keeping_seat)
def challenged_player(match: Match, **_: object) -> User | None:
    challenge = slow_challenges.unanswered_at(match)
    return challenge.recipient if challenge else None


@receiver(seat_taken)
def tell_who_came(match: Match, seat: Seat, **_: object) -> None:
    if not match.is_live and (challenge := slow_challenges.unanswered_at(match)):
        slow_challenges.note_accepted(challenge, match, seat)
    else:
        notifications.tell_host(match, seat)


@receiver(rematch_offered)
def tell_of_rematch(match: Match, again: Match, **_: object) -> None:
    if again.status == Match.Status.OPEN and not again.is_live:
        notifications.tell_of_rematch(match, again)
        changed(slow_challenges.TOPIC)


@receiver(post_save, sender=Block)
def end_challenges_between(instance: Block, **_: object) -> None:
    pair = [instance.blocker_id, instance.blocked_id]
    _end_challenges(Q(sender__in=pair, recipient__in=pair))


@receiver(suspending)
def end_challenges_of(user: User, **_: object) -> None:
    _end_challenges(Q(sender=user) | Q(recipient=user))


def _end_challenges(which: Q) -> None:
    def withdraw_live_ones() -> None:
        with queue_lock():
            withdraw(which)

    slow_challenges.close(which)
    transaction.on_commit(withdraw_live_ones, robust=True)  # the queue's lock comes after any other


@receiver(keeping_guests)
def guests_in_slow_matches(**_: object) -> QuerySet[Any, Any]:
    return held_seats(user__is_guest=True).exclude(match__pace=Pace.LIVE).values("user")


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
        terms = {
            name: getattr(each, name) for name in ("game", "ranked", "ladder", "pace", "sent_at", "answer")
        }
        yield {"from": str(each.sender), "to": str(each.recipient), **terms}


@receiver(deleting_account)
def forget(user: User, **_: object) -> None:
    slow_challenges.close(Q(recipient=user))
    for invitation in _invitations_of(user).filter(answer=""):
        notifications.take_back(invitation)
    with queue_lock():
        Ticket.objects.filter(user=user).delete()
        Lapse.objects.filter(user=user).delete()
        # Until its table is closed, only the challenge keeps a stranger out of the seat.
        _invitations_of(user).exclude(recipient=user, answer="", match__status=Match.Status.OPEN).delete()
    transaction.on_commit(lambda: _invitations_of(user).delete(), robust=True)


def _invitations_of(user: User) -> QuerySet[Invitation]:
    return Invitation.objects.filter(Q(sender=user) | Q(recipient=user))
