"""Who gets a place: the cap, the waiting list and late entry. Writes need the tournament's lock."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.engine.snapshot import snapshot_of
from tournaments.entry import latecomers
from tournaments.formats.snapshot import MAX_ENTRANTS, Snapshot
from tournaments.models import Entrant, Tournament

BEFORE_THE_START = (Tournament.Status.DRAFT, Tournament.Status.OPEN)
UNDER_WAY = (Tournament.Status.RUNNING, Tournament.Status.PAUSED)
#: With the waiting list, and those who still lack a partner.
MAX_LISTED = 2 * MAX_ENTRANTS


def takes_entries(tournament: Tournament, read: Callable[[Tournament], Snapshot] = snapshot_of) -> bool:
    """Whether people can enter themselves."""
    if tournament.status in UNDER_WAY:
        return tournament.late_entry and latecomers.is_open_to_all(tournament, read(tournament))
    return tournament.status in BEFORE_THE_START


def check_organiser_can_add(tournament: Tournament, count: int = 0) -> None:
    if tournament.status in UNDER_WAY:
        latecomers.check_open(tournament, snapshot_of(tournament))
    else:
        check_takes_entries(tournament)
    if count > (free := free_places(tournament)):
        message = _("There is not enough room. To add: %(count)s. Free places: %(free)s.")
        raise Refusal("full", message % {"count": count, "free": free})


def check_takes_entries(tournament: Tournament) -> None:
    if not takes_entries(tournament):
        raise Refusal("closed", _("Entries are closed."))


def free_places(tournament: Tournament) -> int:
    """After the start, whoever leaves stays in the standings, and so keeps their place."""
    if tournament.status in BEFORE_THE_START:
        taken = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    else:
        taken = tournament.entrants.filter(first_round__isnull=False)
    return max(0, tournament.capacity - taken.count())


def check_in_opens(tournament: Tournament) -> datetime:
    return tournament.starts_at - timedelta(minutes=tournament.check_in_minutes)


def is_check_in_open(tournament: Tournament) -> bool:
    return (
        tournament.status == Tournament.Status.OPEN
        and tournament.check_in_minutes > 0
        and timezone.now() >= check_in_opens(tournament)
    )


def admit(tournament: Tournament, entrant: Entrant) -> None:
    """Give a complete entrant a place, or else the last turn on the waiting list."""
    check_takes_entries(tournament)
    has_room = free_places(tournament) > 0
    if tournament.status in UNDER_WAY:
        if not has_room:
            raise Refusal("full", _("This tournament is full."))
        latecomers.join(tournament, [entrant], by=None)
        return
    entrant.status = Entrant.Status.ENTERED if has_room else Entrant.Status.WAITING
    entrant.entered_at = timezone.now()
    entrant.checked_in = is_check_in_open(tournament)
    entrant.save()


def move_up(tournament: Tournament) -> None:
    if tournament.status in BEFORE_THE_START:
        waiting = tournament.entrants.filter(status=Entrant.Status.WAITING).order_by("entered_at", "pk")
        first = list(waiting.values_list("pk", flat=True)[: free_places(tournament)])
        tournament.entrants.filter(pk__in=first).update(status=Entrant.Status.ENTERED)
