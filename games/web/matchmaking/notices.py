"""What matchmaking tells a user who is on some other page."""

from collections.abc import Iterator

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from games.matches.models import Match
from games.matches.output.describe import game_title
from games.matches.output.notices import Notice, source
from games.web.matchmaking.models import Invitation
from games.web.matchmaking.queueing import ticket_of

MAX_INVITATIONS_SHOWN = 2


@source
def tables_that_wait(user: User) -> Iterator[Notice]:
    starting = Match.objects.filter(
        status=Match.Status.STARTING, is_fixture=False, seats__user=user, seats__ready=False
    )
    for match in starting.only("game").annotate(challenger=F("invitation__sender")):
        yield Notice(
            text=_("Your table of %(game)s is waiting for you.") % {"game": game_title(match.game)},
            url=match.get_absolute_url(),
            at_once=match.challenger == user.pk,
        )


@source
def partner_who_waits(user: User) -> Iterator[Notice]:
    ticket = ticket_of(user)
    if ticket and ticket.partner and ticket.partner.is_present and not ticket.is_present:
        yield Notice(
            text=_("%(name)s is waiting for you in the queue.") % {"name": ticket.partner.user},
            url=reverse("matchmaking:queue"),
        )


@source
def invitations_to_answer(user: User) -> Iterator[Notice]:
    received = list(
        Invitation.objects.pending().filter(recipient=user).select_related("sender").order_by("pk")
    )
    apart = kept_apart(user.pk) if received else set()
    for invitation in [each for each in received if each.sender_id not in apart][:MAX_INVITATIONS_SHOWN]:
        yield Notice(
            text=invitation.question,
            url=invitation.get_absolute_url(),
            accept_url=reverse("matchmaking:accept", args=[invitation.pk]),
            decline_url=reverse("matchmaking:decline", args=[invitation.pk]),
        )
