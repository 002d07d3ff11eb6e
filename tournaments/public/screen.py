"""The big screen's slides. Each is a list of cards, which screen.js sizes and deals into pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django_stubs_ext import StrOrPromise

from games.matches.models import Match
from tournaments.engine.sides import Side
from tournaments.formats.bracket import Box, Bracket, Column, Part, Title
from tournaments.formats.snapshot import Round
from tournaments.models import Tournament
from tournaments.reading.board import Board, Meeting
from tournaments.reading.listed import Listed
from tournaments.reading.names import in_natural_order
from tournaments.reading.parts import Context
from tournaments.reading.stage_names import PARTS, captioned, is_at_groups, stage_of, stage_of_round, title_of
from tournaments.reading.standings import StandingRow, rows_of

#: A larger group takes several cards, each with its heading.
ROWS_A_CARD = 8
#: How many rounds of a bracket can be read side by side.
COLUMNS_A_CARD = 3
#: The tables that lead to a final of three or more are drawn with it if they seat no more.
SEATS_A_COLUMN = 12


@dataclass(frozen=True, slots=True)
class Branch:
    """A box of a bracket, after those that lead to it."""

    feeders: list["Branch"]
    #: None for a seat whose entrant is not known yet.
    sides: Sequence[Side[Listed] | None]
    meeting: Meeting | None


@dataclass(frozen=True, slots=True)
class Tree:
    """The rounds of a bracket around the current one, with a card for each box of the last."""

    part: str
    title: StrOrPromise
    columns: list[StrOrPromise]
    roots: list[Branch]


def slides(board: Board) -> Context:
    status, round_ = board.tournament.status, board.current
    if not round_:
        return {"entrants": [] if status == Tournament.Status.CANCELLED else in_natural_order(board.field)}
    reckoning = board.reckoning
    is_over = status in (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)
    at_groups = is_at_groups(round_)
    has_results = any(table.places for each in board.event.rounds for table in each.tables)
    is_ranked = status == Tournament.Status.FINISHED or (has_results and not reckoning.brackets)
    return ({} if is_over else _tables(board, round_)) | {
        "groups": _groups(board) if at_groups else [],
        "trees": [] if at_groups else [tree for each in reckoning.brackets if (tree := _tree(board, each))],
        "standings": rows_of(board, reckoning.standings) if is_ranked else [],
        "has_points": not reckoning.brackets,
    }


def _tables(board: Board, round_: Round) -> Context:
    return {
        "stage": stage_of_round(board, round_),
        "meetings": captioned(board, round_, board.meetings(round_)),
        "dates": board.dates_of(round_.number) if board.tournament.over_weeks else None,
        # In a bracket, where dozens may be waiting, the bracket itself shows them.
        "byes": board.byes(round_) if is_at_groups(round_) or not board.reckoning.brackets else [],
        "ends_at": _ends_at(board, round_),
    }


def _ends_at(board: Board, round_: Round) -> datetime | None:
    """Each table's limit runs from its own deal, so the round has until the last of them."""
    if not (board.tournament.online and board.tournament.round_minutes):
        return None
    playing = [meeting.match_id for meeting in board.meetings(round_) if not meeting.decided]
    ends = Match.objects.filter(pk__in=playing).values_list("ends_at", flat=True)
    return max(filter(None, ends), default=None)


def _groups(board: Board) -> list[tuple[str, list[StandingRow]]]:
    return [
        (stage_of(board, name), rows_of(board, standings[first : first + ROWS_A_CARD]))
        for name, standings in board.reckoning.groups.items()
        for first in range(0, len(standings), ROWS_A_CARD)
    ]


def _tree(board: Board, bracket: Bracket) -> Tree | None:
    columns = [column for column in bracket.columns if _is_played(column)]
    if not columns or bracket.part == Part.THIRD_PLACE:
        return None
    are_large = board.event.plan.table_size > 2
    width = 2 if are_large else COLUMNS_A_CARD
    drawn = [index for index, column in enumerate(columns) if any(box.table for box in column.boxes)]
    if not drawn or (len(columns) == 1 and board.tournament.status != Tournament.Status.FINISHED):
        return None  # There is nobody in it yet, or nothing that the tables don't show.
    shown = columns[max(0, min(drawn[-1], len(columns) - width)) :][:width]
    # Large tables are seated afresh in each round, so only the last two rounds make a tree.
    if are_large and (
        len(shown[-1].boxes) > 1 or sum(len(box.seats) for box in shown[0].boxes) > SEATS_A_COLUMN
    ):
        return None
    roots = [branch for box in shown[-1].boxes if (branch := _branch(board, box, shown[:-1]))]
    is_main = bracket.part == Part.MAIN
    titles = [(is_main and stage_of(board, each.boxes[0].slot)) or title_of(each) for each in shown]
    return Tree(bracket.part, PARTS[bracket.part], titles, roots)


def _is_played(column: Column) -> bool:
    if column.title == Title.RESET:
        return any(box.table for box in column.boxes)
    return any(sum(not seat.empty for seat in box.seats) > 1 for box in column.boxes)


def _branch(board: Board, box: Box, earlier: Sequence[Column]) -> Branch | None:
    """None for a bye that no table leads to: its entrant is in the next box already."""
    sources = {seat.source for seat in box.seats}
    before = earlier[-1].boxes if earlier else ()
    feeding = [each for each in before if each.slot in sources or board.event.plan.table_size > 2]
    feeders = [branch for each in feeding if (branch := _branch(board, each, earlier[:-1]))]
    if box.round_number is not None and box.table_index is not None:
        meeting = board.meeting(box.round_number, box.table_index)
        through = {seat.entrant for seat in box.seats if seat.through}
        sides = [replace(side, won=side.entrant.pk in through) for side in meeting.sides]
        return Branch(feeders, sides, meeting)
    seats = [seat.entrant for seat in box.seats if not seat.empty]
    if len(seats) < 2 and not feeders:
        return None
    return Branch(feeders, [None if each is None else Side(board.entrants[each]) for each in seats], None)
