"""What a tournament asks of a user who is on some other page."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.moderation.blocks import block_between
from common.feeds import naming
from common.queries import prepared
from games.matches.models import Match, Pace, Seat
from games.matches.output.notices import Notice, source
from tournaments.entry import places
from tournaments.models import Entrant, Invitation, Member, Tournament
from tournaments.reading.latest import board_of


@prepared
def _seats_at_tables() -> QuerySet[Any, Any]:
    seats = Seat.objects.filter(ended_at=None, match__status__in=Match.UNFINISHED, match__pace=Pace.LIVE)
    seats = seats.filter(match__tournament_table__isnull=False).exclude(left=Seat.Left.RESIGNED)
    of_round = "match__tournament_table__round__"
    return seats.order_by("pk").values_list(
        "user",
        "match",
        f"{of_round}tournament__name",
        f"{of_round}number",
        f"{of_round}tournament__over_weeks",
        "match__tournament_table__slot",
        "ready",
        "present",
    )


def _seats(users: Collection[int]) -> Iterable[tuple[Any, ...]]:
    return [(*facts, ready and present) for *facts, ready, present in _seats_at_tables()]


@source(_seats)
def table_to_play_at(
    match_id: str, tournament: str, number: int, in_a_league: bool, slot: str, is_there: bool
) -> Notice:
    if not in_a_league:
        text = _("%(tournament)s, round %(number)s: your table is waiting for you.")
    elif slot:
        text = _("%(tournament)s, play-off: your table is waiting for you.")
    else:
        text = _("%(tournament)s, matchday %(number)s: your table is waiting for you.")
    return Notice(
        text=text % {"tournament": tournament, "number": number},
        url=Match(pk=match_id).get_absolute_url(),
        # Their other tabs stay where they are, once one of them is at the table.
        at_once=not is_there,
    )


@prepared
def _invited() -> QuerySet[Any, Any]:
    return Invitation.objects.values_list("recipient")


def _invitations(users: Collection[int]) -> Iterable[tuple[int, Invitation]]:
    if not any(user in users for (user,) in _invited()):
        return []
    invitations = Invitation.objects.filter(
        naming(users, "recipient"),
        entrant__tournament__status__in=[Tournament.Status.OPEN, *places.UNDER_WAY],
    ).exclude(block_between("sender", "recipient"))
    return [
        (each.recipient_id, each)
        for each in invitations.prefetch_related("sender", "entrant__tournament").order_by("pk")
        if each.replaces_id or _takes_entries(each.entrant.tournament, each.entrant.tournament.revision)
    ]


@lru_cache(maxsize=32)
def _takes_entries(tournament: Tournament, revision: int) -> bool:
    """Once it is under way, the answer takes a reading of all its rounds."""
    return places.takes_entries(tournament)


@source(_invitations)
def question(invitation: Invitation) -> Notice:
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


@prepared
def _waiting_for_word() -> QuerySet[Any, Any]:
    """The online tournaments that may be waiting to hear that somebody is here."""
    has_check_in = Q(status=Tournament.Status.OPEN, check_in_minutes__gt=0)
    someone_is_away = Exists(Entrant.objects.filter(tournament=OuterRef("pk"), away=True))
    expecting = has_check_in | Q(someone_is_away, status__in=places.UNDER_WAY)
    return Tournament.objects.filter(expecting, online=True).order_by().values_list("pk")


def _awaited(users: Collection[int]) -> Iterable[tuple[int | None, str, str, bool]]:
    if not (ids := [pk for (pk,) in _waiting_for_word()]):
        return []
    expected = Q(pk__in=[])
    for tournament in Tournament.objects.filter(pk__in=ids):
        if tournament.status in places.UNDER_WAY:
            expected |= Q(entrant__in=board_of(tournament).reckoning.awaited)
        elif places.is_check_in_open(tournament):
            listed = [Entrant.Status.ENTERED, Entrant.Status.WAITING]
            expected |= Q(tournament=tournament, entrant__checked_in=False, entrant__status__in=listed)
    members = Member.objects.filter(naming(users, "user"), expected).order_by("pk")
    return members.values_list("user", "tournament", "tournament__name", "entrant__away")


@source(_awaited)
def call_to_say_that_they_are_here(tournament_id: str, name: str, missed_a_round: bool) -> Notice:
    url, words = Tournament(pk=tournament_id).get_absolute_url(), {"tournament": name}
    if not missed_a_round:
        return Notice(text=_("Check-in is open for “%(tournament)s”.") % words, url=url)
    return Notice(
        text=_("You missed a round of “%(tournament)s”. You won't be drawn until you say that you're back.")
        % words,
        url=url,
        accept_url=reverse("tournaments:back", args=[tournament_id]),
        accept_label=_("I'm back"),
    )
