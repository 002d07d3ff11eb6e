from itertools import combinations

import pytest

from tests.tournaments.formats.playing import (
    by_entrant,
    event_with,
    finished,
    play_out,
    tables_of,
    with_entrant,
)
from tournaments.formats.snapshot import Format, Table


@pytest.mark.parametrize("size", [2, 3, 14, 31])
def test_everyone_meets_once(size):
    event = play_out(event_with(Format.ROUND_ROBIN, size))
    met = sorted(tuple(sorted(table.entrants)) for table in tables_of(event))
    assert met == list(combinations(range(1, size + 1), 2))


@pytest.mark.parametrize("staying", list(combinations(range(1, 7), 3)))
def test_rounds_that_withdrawals_leave_empty_are_skipped(staying):
    event = event_with(Format.ROUND_ROBIN, 6)
    for leaver in set(range(1, 7)) - set(staying):
        event = with_entrant(event, leaver, last_round=0)
    event = play_out(event)
    assert [(each.number, len(each.tables)) for each in event.rounds] == [(1, 1), (2, 1), (3, 1)]
    assert {tuple(sorted(table.entrants)) for table in tables_of(event)} == set(combinations(staying, 2))


def test_whoever_leaves_from_half_way_keeps_their_results_and_forfeits_the_rest():
    event = event_with(Format.ROUND_ROBIN, 4, [finished(4, 1), finished(2, 3)], [finished(3, 4)])
    standings = by_entrant(with_entrant(event, 4, last_round=2))
    assert [standings[entrant].points.value for entrant in (1, 2, 3, 4)] == [0, 2, 1, 1]
    forfeit = standings[2].points.working[-1]
    assert (forfeit.round, forfeit.kind, forfeit.opponents) == (3, "walkover", (4,))


def test_a_leavers_table_that_is_still_open_is_no_forfeit():
    event = event_with(Format.ROUND_ROBIN, 3, [finished(2, 3)], [Table(entrants=(1, 2))])
    assert by_entrant(with_entrant(event, 2, last_round=2))[1].points.value == 0
