"""The desk's parts: the next step, the last act, a round's tables, and the tools."""

from django.db.models import Q, QuerySet

from tournaments.desk import league
from tournaments.desk.reports import versions_of
from tournaments.desk.steps import Step, next_step
from tournaments.desk.undo.plan import UndoPlan
from tournaments.engine.log import wording
from tournaments.engine.stages import UNDER_WAY
from tournaments.models import ResultReport, Table
from tournaments.reading.board import Board
from tournaments.reading.parts import NUMBER, Context, shared_part
from tournaments.reading.tables import seated_tables


@shared_part("desk-step", "desk/parts/step", args=NUMBER, readers="organisers")
def step(board: Board, number: str) -> Context:
    tables = board.current.tables if board.current else ()
    decided = sum(bool(table.places) for table in tables)
    return _stage(board, number) | {
        "entered": len(board.field),
        "checked_in": sum(entrant.checked_in for entrant in board.field),
        "tables": len(tables),
        "decided": decided,
        "is_unplayed": not any(table.places for each in board.event.rounds for table in each.tables),
        "has_reports": _reported(board).exists,
    }


@shared_part("desk-last-act", "desk/undo/last", readers="organisers")
def last_act(board: Board) -> Context:
    acts = board.tournament.log.filter(Q(journal__isnull=False) | Q(undoes__isnull=False))
    if (entry := acts.select_related("undoes").first()) is None:
        return {}
    obstacle = None if entry.undoes else UndoPlan(board.tournament, entry).obstacle()
    if obstacle and obstacle.code == "paid":  # A tick makes no new board, so the undo itself says this.
        obstacle = None
    return {"entry": entry, "sentence": wording(entry, board.entrants), "obstacle": obstacle}


@shared_part("desk-tables", "desk/parts/tables", args=NUMBER, readers="organisers")
def tables(board: Board, number: str) -> Context:
    if (shown := board.round(int(number))) is None:
        return {}
    if board.tournament.over_weeks:
        return league.lists(board, shown)
    versions = {table.pk: versions_of(table) for table in _reported(board)}
    rows = [(meeting, versions.get(meeting.table_id)) for meeting in board.meetings(shown)]
    return {
        "shown": shown,
        "reported": [(meeting, told) for meeting, told in rows if told and not meeting.decided],
        "waiting": [(meeting, None) for meeting, told in rows if not told and not meeting.decided],
        "decided": [(meeting, None) for meeting, _ in rows if meeting.decided],
        "byes": board.byes(shown),
    }


@shared_part("desk-away", "desk/parts/away", readers="organisers")
def away(board: Board) -> Context:
    if not (board.tournament.online and board.tournament.status in UNDER_WAY):
        return {}
    return {"away": [board.entrants[each] for each in sorted(board.reckoning.awaited)]}


@shared_part("desk-tools", "desk/parts/tools", args=NUMBER, readers="organisers")
def tools(board: Board, number: str) -> Context:
    return _stage(board, number) | {"rounds": board.event.rounds}


def _reported(board: Board) -> QuerySet[Table]:
    undecided = seated_tables().filter(round__tournament=board.tournament, decided_at=None)
    return undecided.filter(pk__in=ResultReport.objects.values("table"))


def _stage(board: Board, number: str) -> Context:
    if Step not in board.notes:  # It can take as long as a draw to find out.
        board.notes[Step] = next_step(board.tournament)
    return {"step": board.notes[Step], "last": board.current, "shown": board.round(int(number))}
