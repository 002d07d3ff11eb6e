"""What matchmaking tells a user who is on some other page."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import block_between
from common.feeds import naming
from common.queries import prepared
from games.matches.models import Match, Pace, Seat
from games.matches.output.describe import game_title
from games.matches.output.notices import Notice, source
from games.web.matchmaking.models import PRESENT_FOR, Invitation, Ticket


@prepared
def _not_ready() -> QuerySet[Any, Any]:
    starting = Seat.objects.filter(match__pace=Pace.LIVE, match__status=Match.Status.STARTING)
    seats = starting.filter(match__is_fixture=False, ready=False)
    return seats.order_by("pk").values_list("user", "match", "match__game", "match__invitation__sender")


def _seats_not_ready(users: Collection[int]) -> Iterable[tuple[int, str, str, bool]]:
    return [(user, match_id, game, user == challenger) for user, match_id, game, challenger in _not_ready()]


@source(_seats_not_ready)
def table_that_waits(match_id: str, game: str, challenged: bool) -> Notice:
    return Notice(
        text=_("Your table of %(game)s is waiting for you.") % {"game": game_title(game)},
        url=Match(pk=match_id).get_absolute_url(),
        at_once=challenged,
    )


@prepared
def _partnered() -> QuerySet[Any, Any]:
    return Ticket.objects.exclude(partner=None).values_list("user")


def _partners_away(users: Collection[int]) -> Iterable[tuple[int, User]]:
    if not any(user in users for (user,) in _partnered()):
        return []
    since = timezone.now() - PRESENT_FOR
    away = Ticket.objects.filter(naming(users, "user"), seen_at__lt=since, partner__seen_at__gte=since)
    return [
        (each.user_id, each.partner.user) for each in away.prefetch_related("partner__user") if each.partner
    ]


@source(_partners_away)
def partner_who_waits(partner: User) -> Notice:
    return Notice(
        text=_("%(name)s is waiting for you in the queue.") % {"name": partner},
        url=reverse("matchmaking:queue"),
    )


@prepared
def _invited(now: datetime) -> QuerySet[Any, Any]:
    return Invitation.objects.live().filter(expires_at__gt=now).values_list("recipient")


def _invitations(users: Collection[int]) -> Iterable[tuple[int, Invitation]]:
    if not any(user in users for (user,) in _invited(timezone.now())):
        return []
    pending = Invitation.objects.live().pending().filter(naming(users, "recipient")).order_by("pk")
    welcome = pending.exclude(block_between("sender", "recipient"))
    return [(each.recipient_id, each) for each in welcome.select_related("sender")]


@source(_invitations)
def invitation_to_answer(invitation: Invitation) -> Notice:
    return Notice(
        text=invitation.question,
        url=invitation.get_absolute_url(),
        accept_url=reverse("matchmaking:accept", args=[invitation.pk]),
        decline_url=reverse("matchmaking:decline", args=[invitation.pk]),
    )
