"""What becomes of those who do not come, and of a champion who is disqualified."""

from dataclasses import replace

import pytest

from tests.tournaments.formats.knockouts import by_seed, drawn, played, played_out
from tests.tournaments.formats.playing import event_with, finished, tables_of, with_entrant
from tournaments.formats import catalog
from tournaments.formats.bracket import brackets
from tournaments.formats.corrections import corrected
from tournaments.formats.snapshot import Format

KNOCKOUTS = [
    (Format.KNOCKOUT, 2),
    (Format.KNOCKOUT, 4),
    (Format.DOUBLE_KNOCKOUT, 2),
    (Format.GROUPS_KNOCKOUT, 2),
]


def missing(*away):
    def result(table):
        present = sorted(set(table.entrants) - set(away))
        places = tuple(
            present.index(each) + 1 if each in present else len(present) + 1 for each in table.entrants
        )
        return replace(table, places=places, absent=tuple(each for each in table.entrants if each in away))

    return result


def order_of(event):
    return [row.entrant for row in catalog.standings(event)]


def podium_of(event):
    return [row.entrant for row in catalog.standings(event) if row.on_podium]


def winners_of(bracket):
    return [seat.entrant for seat in bracket.columns[-1].boxes[0].seats if seat.through]


def test_when_neither_comes_both_are_out_and_the_next_opponent_has_a_bye():
    draw = catalog.next_round(played(event_with(Format.KNOCKOUT, 8), result=missing(1, 8)))
    assert ([table.entrants for table in draw.tables], draw.byes) == ([(2, 3)], (4,))


def test_neither_drops_into_the_losers_bracket():
    event = played_out(played(event_with(Format.DOUBLE_KNOCKOUT, 8), result=missing(1, 8)))
    assert sum(not {1, 8}.isdisjoint(table.entrants) for table in tables_of(event)) == 1


def test_no_absentee_goes_on_from_a_larger_table():
    event = played(event_with(Format.KNOCKOUT, 8, table_size=4), result=missing(1, 4, 5))
    assert [table.entrants for table in catalog.next_round(event).tables] == [(2, 3, 8)]


def test_whoever_lost_a_round_is_above_those_who_missed_it():
    event = played_out(played(event_with(Format.KNOCKOUT, 8)), missing(1, 4))
    assert order_of(event)[:4] == [2, 3, 1, 4]


def test_correcting_a_result_to_nobody_came_undoes_the_next_table():
    event = drawn(played(event_with(Format.KNOCKOUT, 4)))
    mended = corrected(event, 1, 0, missing(1, 4)(event.rounds[0].tables[0])).event
    assert catalog.is_over(mended)
    assert podium_of(mended) == [2, 3]


@pytest.mark.parametrize(
    ("system", "seats"), [*KNOCKOUTS, (Format.SWISS, 2), (Format.ROUND_ROBIN, 2), (Format.LIVES, 2)]
)
def test_whoever_played_no_match_is_below_all_who_did_and_off_the_podium(system, seats):
    for size in range(3, 10):
        event = played_out(event_with(system, size, table_size=seats), missing(*range(1, size - 1)))
        matches = [set(table.entrants) - set(table.absent) for table in tables_of(event)]
        if {size - 1, size} in matches:
            assert order_of(event)[:2] == podium_of(event) == [size - 1, size]
        assert set(podium_of(event)) <= {size - 1, size}


def test_a_bye_or_a_walkover_holds_a_place_only_until_the_end():
    event = event_with(Format.SWISS, 3, [finished(1, 2), 3], [finished(3, 1, absent=(1,)), 2])
    assert order_of(replace(event, plan=replace(event.plan, rounds=3)))[0] == 3
    assert order_of(event)[-1] == 3


def test_an_absentee_does_not_take_the_title_from_a_finalist_who_came():
    event = played_out(played(event_with(Format.KNOCKOUT, 3)), missing(2))
    assert podium_of(event) == [1, 2, 3]


def test_walkovers_alone_do_not_take_anyone_out_of_a_group():
    def result(table):
        return missing(2, 3)(table) if 1 in table.entrants else by_seed(table)

    event = played(event_with(Format.GROUPS_KNOCKOUT, 3), 3, result)
    assert catalog.next_round(event).tables[0].entrants == (2, 3)


@pytest.mark.parametrize(("system", "seats"), KNOCKOUTS)
def test_a_disqualified_champions_title_passes_on_in_the_bracket_too(system, seats):
    event = played_out(event_with(system, 8, table_size=seats), by_seed)
    assert winners_of(brackets(event)[-1]) == [1]
    event = with_entrant(event, 1, last_round=len(event.rounds), disqualified=True)
    assert winners_of(brackets(event)[-1]) == podium_of(event)[:1] == [2]


def test_nor_do_the_disqualified_win_third_place():
    event = played_out(event_with(Format.KNOCKOUT, 4, third_place=True))
    assert winners_of(brackets(with_entrant(event, 3, last_round=2, disqualified=True))[-1]) == [4]
