"""Who met whom: a square for those who all play each other, and round by round for any other field."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, pgettext

from tournaments.engine.sides import Side
from tournaments.formats.pairing import round_robin
from tournaments.formats.pairing.schedule import Schedule
from tournaments.formats.snapshot import Round, Snapshot, Standing
from tournaments.formats.standings.round_results import Kind
from tournaments.reading.board import Board, Meeting
from tournaments.reading.listed import Listed
from tournaments.reading.standings import StandingRow, rows_of

#: A larger round robin is shown round by round, and a longer tournament shows its latest rounds.
MAX_COLUMNS = 24


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    meeting: Meeting | None = None
    side: Side[Listed] | None = None
    #: The opponents' row numbers.
    opponents: tuple[int, ...] = ()
    #: What it says where no table was drawn.
    note: str = ""
    #: On the diagonal of a square.
    itself: bool = False

    @property
    def result(self) -> str:
        if not self.meeting or not self.side:
            return self.note
        if not self.meeting.decided:
            return "\N{HORIZONTAL ELLIPSIS}"
        if self.side.absent:
            return pgettext("absent", "abs.")
        if self.meeting.goes_by_places:
            return gettext("No. %(place)s") % {"place": self.side.place}
        others = [side for side in self.meeting.sides if side is not self.side]
        if self.side.score is not None and not others[0].absent:
            return f"{self.side.score}\N{EN DASH}{others[0].score}"
        return "1" if self.side.won else "0" if others[0].won else "\N{VULGAR FRACTION ONE HALF}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Crosstable:
    group: str = ""
    is_square: bool
    #: Whether it is a square with a cell for each leg, in which the row's entrant is at home.
    by_venue: bool = False
    columns: Sequence[int]
    #: Each with its number.
    rows: list[tuple[int, StandingRow, list[Cell]]]

    @property
    def has_void(self) -> bool:
        return any(meeting.void for meeting in self._meetings())

    @property
    def overruled(self) -> list[Meeting]:
        found = {(each.round, each.number): each for each in self._meetings() if each.overruled}
        return [found[where] for where in sorted(found)]

    def _meetings(self) -> Iterator[Meeting]:
        return (cell.meeting for _, _, cells in self.rows for cell in cells if cell.meeting)


def is_square(board: Board) -> bool:
    """It has room for two legs."""
    schedule = Schedule.of(board.event)
    fits = schedule.entrants <= MAX_COLUMNS and schedule.matchdays <= 2 * schedule.circle
    return fits and board.reckoning.league is not None


def square(board: Board, standings: Sequence[Standing], group: str = "") -> Crosstable:
    ids = [standing.entrant for standing in standings]
    standing_rows = rows_of(board, standings)
    event = board.reckoning.league.regular if board.reckoning.league else board.event
    schedule = Schedule.of(event)
    by_venue = schedule.matchdays > schedule.circle
    cells = _forfeits_at_home(board, event) if by_venue else _forfeits(standing_rows)
    cells |= {(each, each): Cell(itself=True) for each in ids}
    for round_ in event.rounds:
        for index, table in enumerate(round_.tables):
            # Two of a group may meet again in the knockout, which is no part of its square.
            if table.slot == group:
                meeting, seats = board.meeting(round_.number, index), table.entrants
                for one, other in (seats,) if by_venue else (seats, seats[::-1]):
                    cells[one, other] = Cell(meeting=meeting, side=meeting.side_of(one))
    rows = [
        (number, row, [cells.get((row.entrant.pk, other), Cell()) for other in ids])
        for number, row in enumerate(standing_rows, 1)
    ]
    return Crosstable(
        group=group, is_square=True, by_venue=by_venue, columns=range(1, len(ids) + 1), rows=rows
    )


def _forfeits(rows: Sequence[StandingRow]) -> dict[tuple[int, ...], Cell]:
    """A leaver's remaining matches are walkovers, though their tables are never drawn."""
    cells: dict[tuple[int, ...], Cell] = {}
    for row in rows:
        for result in row.results:
            if result.kind is Kind.WALKOVER:
                cells |= _walkover(row.entrant.pk, result.opponents[0])
    return cells


def _forfeits_at_home(board: Board, event: Snapshot) -> dict[tuple[int, ...], Cell]:
    schedule, lines = Schedule.of(event), event.lined_up
    cells: dict[tuple[int, ...], Cell] = {}
    for matchday, winner, leaver in round_robin.forfeits(event):
        if board.reckoning.early_leavers.isdisjoint((winner, leaver)):
            due = {(lines[home], lines[away]) for home, away in schedule.pairs(matchday)}
            cells |= {seats: cell for seats, cell in _walkover(winner, leaver).items() if seats in due}
    return cells


def _walkover(winner: int, leaver: int) -> dict[tuple[int, ...], Cell]:
    return {(winner, leaver): Cell(note="1"), (leaver, winner): Cell(note=pgettext("absent", "abs."))}


def round_by_round(board: Board, shown: Sequence[Standing]) -> Crosstable:
    numbers = {standing.entrant: number for number, standing in enumerate(board.reckoning.league_table, 1)}
    latest = board.current.number if board.current else 0
    rounds = board.event.rounds[max(latest - MAX_COLUMNS, 0) :][:MAX_COLUMNS]
    rows = [
        (numbers[row.entrant.pk], row, [_cell(board, round_, row.entrant.pk, numbers) for round_ in rounds])
        for row in rows_of(board, shown)
    ]
    return Crosstable(is_square=False, columns=[round_.number for round_ in rounds], rows=rows)


def _cell(board: Board, round_: Round, entrant_id: int, numbers: dict[int, int]) -> Cell:
    meeting = board.meeting_of(entrant_id, round_)
    if meeting is None:
        rests = entrant_id in round_.byes and not board.reckoning.was_cut_off(round_)
        return Cell(note=gettext("Bye") if rests else "")
    opponents = tuple(numbers[side.entrant.pk] for side in meeting.sides if side.entrant.pk != entrant_id)
    return Cell(meeting=meeting, side=meeting.side_of(entrant_id), opponents=opponents)
