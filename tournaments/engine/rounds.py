"""Draws each round, and ends the tournament when there is none left."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from common import rows
from common.process_pool import think
from common.refusals import Refusal
from tournaments.engine import log
from tournaments.engine.league.calendar import next_matchday
from tournaments.engine.league.dates import Matchday, matchdays
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import Status, acting, looking, wake
from tournaments.formats import catalog, snapshot
from tournaments.models import Entrant, Place, Round, Table, Tournament

ATTEMPTS = 3


def draw_next(
    *, tournament_id: str, by: User | None = None, check: Callable[[Tournament], None] = lambda _: None
) -> Round | None:
    """The new round, or None if that ended the tournament. Call it outside any transaction.

    Pairing can take seconds, so it holds no lock, and is stored only if what it read still stands.
    `check` is called under the lock, and may refuse.
    """
    for _attempt in range(ATTEMPTS):
        seen = looking(tournament_id, by, Status.RUNNING)
        before = snapshot_of(seen)
        _require_results(before)
        drawn = think(catalog.next_round, before)
        standings = () if drawn else think(catalog.standings, before)
        with acting(tournament_id, by, Status.RUNNING) as tournament:
            check(tournament)
            if tournament.revision != seen.revision and snapshot_of(tournament) != before:
                continue
            if drawn:
                return _store(tournament, drawn, by)
            finish(tournament, standings, by)
            return None
    raise Refusal("stale", _("The tournament kept changing during the draw. Try again."))


def _require_results(before: snapshot.Snapshot) -> None:
    for each in before.rounds:
        if missing := sum(table.places is None for table in each.tables):
            message = ngettext(
                "Round %(round)s still has %(count)s table without a result.",
                "Round %(round)s still has %(count)s tables without a result.",
                missing,
            )
            raise Refusal("undecided", message % {"round": each.number, "count": missing})


def _store(tournament: Tournament, drawn: snapshot.Round, by: User | None) -> Round:
    stored = add_round(tournament, drawn, next_matchday(tournament) if tournament.over_weeks else None)
    wake(tournament)
    log.record(tournament, by, "drawn", round=drawn.number)
    return stored


def draw_calendar(league: Tournament) -> None:
    """Every matchday at once. The caller holds the lock."""
    for drawn, dates in zip(catalog.calendar(snapshot_of(league)), matchdays(league), strict=False):
        add_round(league, drawn, dates)


def add_round(tournament: Tournament, drawn: snapshot.Round, dates: Matchday | None) -> Round:
    stored = tournament.rounds.create(number=drawn.number, **(dates._asdict() if dates else {}))
    seat(stored, dict(enumerate(drawn.tables, start=1)), drawn.byes)
    return stored


def seat(stored: Round, tables: Mapping[int, snapshot.Table], byes: Iterable[int]) -> None:
    """Add tables, by their numbers, and byes to a round."""
    made = Table.objects.bulk_create(
        Table(round=stored, number=number, slot=table.slot, remark=table.remark)
        for number, table in tables.items()
    )
    places = [
        Place(
            round=stored,
            table=row,
            side=side,
            entrant_id=entrant,
            absent=entrant in tables[row.number].absent,
        )
        for row in made
        for side, entrant in enumerate(tables[row.number].entrants)
    ]
    Place.objects.bulk_create([*places, *(Place(round=stored, entrant_id=entrant) for entrant in byes)])


def store_lines(before: snapshot.Snapshot, after: snapshot.Snapshot) -> None:
    was = {each.id: each.line for each in before.entrants}
    moved = [Entrant(pk=each.id, line=each.line) for each in after.entrants if each.line != was.get(each.id)]
    rows.update(moved, "line")


def finish(tournament: Tournament, standings: Sequence[snapshot.Standing], by: User | None) -> None:
    store_final_places(tournament, standings)
    tournament.status, tournament.finished_at, tournament.due_at = Status.FINISHED, timezone.now(), None
    log.record(tournament, by, "cut_short" if tournament.plan.cut_short else "finished")


def store_final_places(tournament: Tournament, standings: Sequence[snapshot.Standing]) -> None:
    places = {standing.entrant: standing.place for standing in standings}
    entrants = list(tournament.entrants.only("tournament"))
    for entrant in entrants:
        entrant.final_place = places.get(entrant.pk)
    rows.update(entrants, "final_place")
