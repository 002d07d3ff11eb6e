"""What may be done at each stage of a tournament's life, and why not."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.refusals import Refusal
from tournaments.engine.changes import changing, check_runs, find
from tournaments.models import Table, Tournament

Status = Tournament.Status

UNDER_WAY = (Status.RUNNING, Status.PAUSED)

_WHY_NOT = {
    Status.DRAFT.value: _("This tournament has not started."),
    Status.OPEN.value: _("This tournament has not started."),
    Status.RUNNING.value: _("This tournament is already under way."),
    Status.PAUSED.value: _("This tournament is paused."),
    Status.FINISHED.value: _("This tournament has ended."),
    Status.CANCELLED.value: _("This tournament was cancelled."),
}


def require(tournament: Tournament, *statuses: Status) -> None:
    if tournament.status not in statuses:
        raise Refusal(tournament.status, str(_WHY_NOT[tournament.status]))


def looking(tournament_id: str, by: User | None, *statuses: Status) -> Tournament:
    """Refuses what `acting` would, but neither locks nor writes."""
    tournament = find(tournament_id, Tournament.objects.all())
    if by is not None:
        check_runs(tournament, by)
    require(tournament, *statuses)
    return tournament


@contextmanager
def acting(tournament_id: str, by: User | None, *statuses: Status) -> Iterator[Tournament]:
    """The locked tournament, for an organiser or, with no user, for the site itself. It can be undone."""
    with changing(tournament_id, by=by, undoable=True) as tournament:
        if by is not None:
            check_runs(tournament, by)
        require(tournament, *statuses)
        yield tournament


@contextmanager
def acting_on_table(table_id: int, by: User, *statuses: Status) -> Iterator[tuple[Tournament, Table]]:
    tables = Table.objects.select_related("round")
    with acting(_found(tables, table_id).round.tournament_id, by, *statuses) as tournament:
        # Read again, since it may have changed or gone while we waited for the lock.
        yield tournament, _found(tables, table_id)


def _found(tables: QuerySet[Table], table_id: int) -> Table:
    if (table := tables.filter(pk=table_id).first()) is None:
        raise Refusal("not_found", gettext("That table is no longer in the draw."))
    return table


def undecided(tournament: Tournament) -> QuerySet[Table]:
    """The tables that the next draw waits for."""
    return Table.objects.filter(round__tournament=tournament, decided_at=None)


def wake(tournament: Tournament) -> None:
    """Have a locked tournament advanced soon. At an evening in person, nothing happens by itself."""
    tournament.due_at = timezone.now() if tournament.online or tournament.over_weeks else None
