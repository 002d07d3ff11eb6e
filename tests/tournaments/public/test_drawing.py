from itertools import pairwise

import pytest

from tests.tournaments.building import make_tournament
from tournaments.formats.bracket import brackets
from tournaments.formats.snapshot import Entrant, Format, Plan, Snapshot
from tournaments.public import layout
from tournaments.public.drawing import drawings
from tournaments.reading.board import Board


@pytest.mark.parametrize("size", [5, 11, 90])
@pytest.mark.parametrize(
    "plan",
    [
        Plan(format=Format.KNOCKOUT),
        Plan(format=Format.DOUBLE_KNOCKOUT),
        Plan(format=Format.KNOCKOUT, table_size=4),
    ],
)
def test_every_box_has_a_place_of_its_own(plan, size):
    event = Snapshot(plan=plan, entrants=tuple(Entrant(id=n, seed=n) for n in range(1, size + 1)))
    assert brackets(event)
    for bracket in brackets(event):
        tops = layout.tops_of([column.boxes for column in bracket.columns])
        for column in bracket.columns:
            spans = sorted((tops[box.slot], layout.height_of(box)) for box in column.boxes)
            assert all(top + height < below for (top, height), (below, _) in pairwise(spans))


@pytest.mark.django_db
def test_byes_take_no_room_and_an_unknown_seat_says_what_it_waits_for():
    (drawing,) = drawings(Board(make_tournament("knockout", [*"ABCDE"], started=True)), {})
    assert [
        [[str(seat.entrant or seat.awaits) for seat in box.seats] for box in column.boxes]
        for column in drawing.columns
    ] == [[["D", "E"]], [["A", "Winner of #1"], ["B", "C"]], [["Winner of #2", "Winner of #3"]]]
    assert [column.lines.count("M") for column in drawing.columns] == [0, 1, 2]


@pytest.mark.django_db
def test_a_long_bracket_leaves_out_decided_rounds_unless_asked():
    board = Board(make_tournament("knockout", 25, rounds_played=1))
    firsts = [len(drawings(board, {"main": start})[0].columns[0].boxes) for start in (None, "0", "2", "x")]
    assert firsts == [8, 9, 4, 8]
