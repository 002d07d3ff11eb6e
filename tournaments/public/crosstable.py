"""Who met whom: a square for those who all play each other, and round by round for any other field."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, pgettext

from tournaments.engine.sides import Side
from tournaments.formats.snapshot import Format, Round, Standing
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
    return board.event.plan.format == Format.ROUND_ROBIN and len(board.event.entrants) <= MAX_COLUMNS


def square(board: Board, standings: Sequence[Standing], group: str = "") -> Crosstable:
    ids = [standing.entrant for standing in standings]
    standing_rows = rows_of(board, standings)
    cells = {(each, each): Cell(itself=True) for each in ids}
    for round_ in board.event.rounds:
        for index, table in enumerate(round_.tables):
            # Two of a group may meet again in the knockout, which is no part of its square.
            if set(table.entrants) <= set(ids) and table.entrants not in cells:
                meeting = board.meeting(round_.number, index)
                for one, other in (table.entrants, table.entrants[::-1]):
                    cells[one, other] = Cell(meeting=meeting, side=meeting.side_of(one))
    cells = _forfeits(standing_rows) | cells
    rows = [
        (number, row, [cells.get((row.entrant.pk, other), Cell()) for other in ids])
        for number, row in enumerate(standing_rows, 1)
    ]
    return Crosstable(group=group, is_square=True, columns=range(1, len(ids) + 1), rows=rows)


def _forfeits(rows: Sequence[StandingRow]) -> dict[tuple[int, int], Cell]:
    """A leaver's remaining matches are walkovers, though their tables are never drawn."""
    cells = {}
    for row in rows:
        for result in row.results:
            if result.kind is Kind.WALKOVER:
                cells[row.entrant.pk, result.opponents[0]] = Cell(note="1")
                cells[result.opponents[0], row.entrant.pk] = Cell(note=pgettext("absent", "abs."))
    return cells


def round_by_round(board: Board, shown: Sequence[Standing]) -> Crosstable:
    numbers = {standing.entrant: number for number, standing in enumerate(board.reckoning.standings, 1)}
    rounds = board.event.rounds[-MAX_COLUMNS:]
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
