"""Joining the queue, staying in it and leaving it."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common.feeds import changed
from common.queries import prepared
from common.refusals import Refusal
from games.matches.models import Match, Seat
from games.matches.setup.entitlement import check_may_sit, ranked_seats
from games.web.matchmaking import queues
from games.web.matchmaking.models import PRESENT_FOR, Ticket, queue_lock
from games.web.matchmaking.tables import bots_are_busy, seat_ladder

BOTS_AFTER = timedelta(seconds=20)
#: A ping that comes sooner after the last need not be a write.
NOTE_PRESENCE_EVERY = timedelta(seconds=1.5)


def join(*, user: User, ladder: str) -> None:
    """Queue alone. A second tab keeps the place of the first, and another ladder replaces it."""
    chosen = queues.offered(ladder)
    with queue_lock():
        check_may_queue(user)
        mine = Ticket.objects.filter(user=user)
        if not mine.present().filter(ladder=ladder).update(seen_at=timezone.now()):
            mine.delete()
            Ticket.objects.create(user=user, ladder=ladder)
        seat_ladder(chosen)


def join_together(*, user: User, partner: User, ladder: str) -> None:
    """Queue a pair. The partner counts as away until their own page shows up."""
    with queue_lock():
        Ticket.objects.filter(user__in=[user, partner]).delete()
        away = Ticket.objects.create(user=partner, ladder=ladder, seen_at=timezone.now() - PRESENT_FOR)
        away.partner = Ticket.objects.create(user=user, ladder=ladder, partner=away)
        away.save(update_fields=["partner"])


def leave(*, user: User) -> None:
    """A partner leaves too."""
    with queue_lock():
        Ticket.objects.filter(user=user).delete()


def take_bots(*, user: User) -> None:
    """Accept house bots in the free seats, for a partner as well."""
    with queue_lock():
        ticket = ticket_of(user)
        if ticket is None:
            return
        if ticket.waited < BOTS_AFTER:
            text = _("House bots are on offer after %(seconds)s seconds in the queue.")
            raise Refusal("too_soon", text % {"seconds": BOTS_AFTER.seconds})
        if bots_are_busy(ticket):
            return  # which the queue's page says
        party = Ticket.objects.filter(Q(pk=ticket.pk) | Q(partner=ticket))
        party.filter(took_bots_at=None).update(took_bots_at=timezone.now())
        seat_ladder(queues.offered(ticket.ladder))


def ticket_of(user: User) -> Ticket | None:
    return Ticket.objects.select_related("partner__user").filter(user=user).first()


def stay(user_ids: Collection[int]) -> None:
    """These users' pages have shown that they are open."""
    now = timezone.now()
    due = Ticket.objects.filter(user__in=user_ids, seen_at__lt=now - NOTE_PRESENCE_EVERY)
    if due.exists():
        due.update(seen_at=now)


def step_away(user: User) -> None:
    """A page is closing. The place is kept, since it may be a reload or one tab of two."""
    Ticket.objects.filter(user=user).update(seen_at=timezone.now() - PRESENT_FOR)
    changed("queue")


def waiting_by_ladder() -> Counter[str]:
    return Counter(ladder for (ladder,) in _ladders_waited_for(timezone.now() - PRESENT_FOR))


@prepared
def _ladders_waited_for(since: datetime) -> QuerySet[Any, Any]:
    return Ticket.objects.seen_since(since).values_list("ladder")


def match_to_play(user: User) -> Match | None:
    seats = ranked_seats().filter(user=user).exclude(left=Seat.Left.RESIGNED)
    return Match.objects.filter(seats__in=seats).first()


def check_may_queue(user: User) -> None:
    if user.is_guest or user.is_sample:
        raise Refusal("guest", _("Ranked matches need an account. Create one, and you keep your history."))
    if user.is_bot:
        raise Refusal("bot_account", _("The queue is for people, and this is a bot account."))
    check_may_sit(user, ranked=True)
