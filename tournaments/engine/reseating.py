"""Changes who sits where in the current round: for a swap by hand, or to take in a late entry."""

from collections.abc import Sequence
from itertools import chain, count

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from games.matches.models import Match
from games.matches.rule_errors import refusing_as
from tournaments.engine import log, results
from tournaments.engine.rounds import seat, store_lines
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import UNDER_WAY, acting, undecided, wake
from tournaments.formats import snapshot, swaps
from tournaments.models import Place, Table, Tournament


def swap(*, tournament_id: str, by: User, one: int, other: int) -> None:
    """The two entrants, by their ids, take each other's seat or bye."""
    with acting(tournament_id, by, *UNDER_WAY) as tournament:
        before = snapshot_of(tournament)
        after = checked_swap(tournament, before, one, other)
        log.record(tournament, by, "swapped", entrant=one, other=other, round=len(after.rounds))
        store(tournament, before, after)


def checked_swap(
    tournament: Tournament, before: snapshot.Snapshot, one: int, other: int
) -> snapshot.Snapshot:
    if tournament.over_weeks:
        message = _("A league's calendar follows from its seeds. To change it, undo the start.")
        raise Refusal("bad_swap", message)
    with refusing_as("bad_swap"):
        after = swaps.swapped(before, one, other)
    check_unplayed(changes(tournament, before, after)[0])
    return after


def changes(
    tournament: Tournament, before: snapshot.Snapshot, after: snapshot.Snapshot
) -> tuple[list[Table], dict[int, snapshot.Table]]:
    """The current round's tables that go, and by number those that come. Freed numbers are used first."""
    if not before.rounds:
        return [], {}
    stored = _current(tournament, before)
    kept = {table.entrants for table in after.rounds[-1].tables}
    going = [row for entrants, row in stored.items() if entrants not in kept]
    numbers = chain((row.number for row in going), count(max(row.number for row in stored.values()) + 1))
    coming = [table for table in after.rounds[-1].tables if table.entrants not in stored]
    return going, dict(zip(numbers, coming, strict=False))


def in_play(tournament: Tournament) -> QuerySet[Table]:
    """The tables with no result whose match has begun, or been reported."""
    return undecided(tournament).filter(Table.BEGUN | Q(match__status__in=Match.OVER))


def check_unplayed(tables: Sequence[Table]) -> None:
    if tables and (
        table := in_play(tables[0].round.tournament).filter(pk__in=[t.pk for t in tables]).first()
    ):
        if table.match_id:
            message = _("That would change table %(number)s, whose match has begun.")
        else:
            message = _("That would change table %(number)s, whose players have reported a result.")
        raise Refusal("begun", message % {"number": table.number})


def store(tournament: Tournament, before: snapshot.Snapshot, after: snapshot.Snapshot) -> None:
    """A table that changes gets a new row, so that no slip of the old pairing can count for the new one."""
    store_lines(before, after)
    if not after.rounds:
        return
    going, coming = changes(tournament, before, after)
    results.lock_matches_of(going)
    check_unplayed(going)
    results.call_off_matches(*going)
    drawn, stored = after.rounds[-1], _current(tournament, before)
    for table in drawn.tables:
        if (row := stored.get(table.entrants)) and row.slot != table.slot:
            row.slot = table.slot
            row.save(update_fields=["slot"])
    Table.objects.filter(pk__in=[row.pk for row in going]).delete()
    current = tournament.rounds.get(number=drawn.number)
    Place.objects.filter(round=current, table=None).delete()
    seat(current, coming, drawn.byes)
    wake(tournament)


def _current(tournament: Tournament, event: snapshot.Snapshot) -> dict[tuple[int, ...], Table]:
    """The last round's rows, by who sits at them."""
    last = event.rounds[-1]
    rows = Table.objects.filter(round__tournament=tournament, round__number=last.number).select_related(
        "round"
    )
    return dict(zip((table.entrants for table in last.tables), rows, strict=True))
