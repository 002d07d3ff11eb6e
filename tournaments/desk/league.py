"""What a league's desk lists: the tables that need an organiser, from any matchday, and then one matchday."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from tournaments.desk import facts
from tournaments.desk.reports import Version, versions_of
from tournaments.engine.league.state import Stage, State, for_states, states_of
from tournaments.engine.reckoning import Reckoning
from tournaments.engine.stages import UNDER_WAY, undecided
from tournaments.formats.snapshot import Round, Snapshot
from tournaments.models import Table
from tournaments.reading.board import Board, Meeting
from tournaments.reading.parts import Context
from tournaments.seen import fingerprint

#: The oldest. A league that was abandoned may have hundreds.
MAX_OVERDUE_SHOWN = 30


@dataclass(frozen=True, slots=True)
class DeskRow:
    meeting: Meeting
    #: None if nothing has happened there, or it has its result.
    state: State | None = None
    versions: list[Version] | None = None
    #: The fingerprint for settling it in one tap.
    seen: str = ""


def lists(board: Board, shown: Round) -> Context:
    """A table is in one list only. They go from the most pressing down."""
    found: dict[str, list[DeskRow]] = {}
    rows = {row.meeting.table_id: row for row in _eventful(board)}
    for row in rows.values():
        if name := _list_of(row, shown):
            found.setdefault(name, []).append(row)
    listed = {row.meeting.table_id for each in found.values() for row in each}
    overdue = found.get("overdue", [])
    return found | {
        "overdue": overdue[:MAX_OVERDUE_SHOWN],
        "more_overdue": len(overdue[MAX_OVERDUE_SHOWN:]),
        "shown": shown,
        "dates": board.dates_of(shown.number),
        "rest": [
            rows.get(each.table_id, DeskRow(each))
            for each in board.meetings(shown)
            if each.table_id not in listed
        ],
        "byes": board.byes(shown),
    }


def _list_of(row: DeskRow, shown: Round) -> str | None:
    assert row.state
    if row.state.stage == Stage.DISPUTED:
        return "disputed"
    if row.versions and not row.state.stands_at:
        return "to_confirm"
    if row.state.is_overdue:
        return "overdue"
    return "elsewhere" if row.meeting.round != shown.number else None


def _eventful(board: Board) -> list[DeskRow]:
    """The open tables that are late, postponed, reported or being played online."""
    league = board.tournament
    if league.status not in UNDER_WAY:
        return []
    late = Q(round__ends_at__lt=timezone.now()) | Q(postponed_to__isnull=False)
    found = undecided(league).filter(late | Q(reports__isnull=False) | Q(match__isnull=False))
    tables = for_states(found).select_related("round__tournament").distinct().order_by("round", "number")
    states = states_of(league, tables)
    rounds = [each for each in board.event.rounds if each.number in {table.round.number for table in tables}]
    meetings = {meeting.table_id: meeting for each in rounds for meeting in board.meetings(each)}
    return [
        DeskRow(meetings[table.pk], states[table.pk], versions_of(table), fingerprint(facts.of_table(table)))
        for table in tables
        if table.pk in meetings  # The board may be a moment behind.
    ]


def a_week_more(table: Table) -> datetime:
    """From its deadline, or from today if that has passed, and at the deadline's time of day."""
    zone = table.round.tournament.zone
    deadline = timezone.localtime(table.deadline, zone)
    day = max(deadline.date(), timezone.localdate(timezone=zone)) + timedelta(weeks=1)
    return datetime.combine(day, deadline.timetz())


def would_be_void(event: Snapshot, entrant_id: int) -> bool:
    """Whether an entrant's results would count for nobody if they left now."""
    entrants = tuple(
        replace(each, last_round=len(event.rounds)) if each.id == entrant_id else each
        for each in event.entrants
    )
    return entrant_id in Reckoning(replace(event, entrants=entrants)).early_leavers
