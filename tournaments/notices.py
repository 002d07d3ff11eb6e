"""What a tournament asks of a user who is on some other page."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from games.matches.models import Match, Seat
from games.matches.output.notices import Notice, source
from tournaments.entry import places
from tournaments.models import Entrant, Invitation, Tournament

MAX_SHOWN = 2


def invitations_for(user: User, *, tournament: Tournament | None = None) -> list[Notice]:
    standing = Invitation.objects.filter(
        recipient=user, entrant__tournament__status__in=[Tournament.Status.OPEN, *places.UNDER_WAY]
    )
    if tournament:
        standing = standing.filter(entrant__tournament=tournament)
    received = list(standing.select_related("sender", "entrant__tournament").order_by("pk"))
    apart = kept_apart(user.pk) if received else set()
    return [
        _question(each)
        for each in received
        if each.sender_id not in apart and (each.replaces_id or places.takes_entries(each.entrant.tournament))
    ]


def _question(invitation: Invitation) -> Notice:
    tournament = invitation.entrant.tournament
    text = (
        _("%(name)s asks you to be a substitute in “%(tournament)s”.")
        if invitation.replaces_id
        else _("%(name)s asks you to be their partner in “%(tournament)s”.")
    )
    return Notice(
        text=text % {"name": invitation.sender, "tournament": tournament},
        url=tournament.get_absolute_url(),
        accept_url=reverse("tournaments:accept", args=[tournament.pk, invitation.pk]),
        decline_url=reverse("tournaments:decline", args=[tournament.pk, invitation.pk]),
    )


@source
def tables_to_play_at(user: User) -> Iterator[Notice]:
    seats = user.seats.filter(ended_at=None, match__is_fixture=True, match__status__in=Match.LIVE)
    seats = seats.exclude(left=Seat.Left.RESIGNED)
    for seat in seats.select_related("match__tournament_table__round__tournament"):
        if table := getattr(seat.match, "tournament_table", None):
            yield Notice(
                text=_("%(tournament)s, round %(number)s: your table is waiting for you.")
                % {"tournament": table.round.tournament, "number": table.round.number},
                url=seat.match.get_absolute_url(),
                # Their other tabs stay where they are, once one of them is at the table.
                at_once=not (seat.ready and seat.present),
            )


@source
def invitations_to_answer(user: User) -> list[Notice]:
    return invitations_for(user)[:MAX_SHOWN]


@source
def check_in_that_is_open(user: User) -> Iterator[Notice]:
    expecting = Tournament.objects.filter(
        status=Tournament.Status.OPEN,
        online=True,
        check_in_minutes__gt=0,
        members__user=user,
        members__entrant__checked_in=False,
        members__entrant__status__in=[Entrant.Status.ENTERED, Entrant.Status.WAITING],
    )
    for tournament in filter(places.is_check_in_open, expecting):
        yield Notice(
            text=_("Check-in is open for “%(tournament)s”.") % {"tournament": tournament},
            url=tournament.get_absolute_url(),
        )
