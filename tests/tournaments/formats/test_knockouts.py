from collections import Counter
from dataclasses import replace
from math import ceil

import pytest

from tests.tournaments.formats.knockouts import (
    by_seed,
    decided,
    drawn,
    finishing,
    played,
    played_out,
    without,
)
from tests.tournaments.formats.playing import event_with, play_out, tables_of
from tournaments.formats import catalog
from tournaments.formats.bracket import Part, Title, brackets, group_standings
from tournaments.formats.knockout.groups import group_name
from tournaments.formats.knockout.seeding import bracket_order, bracket_size, qualifier_order, snake
from tournaments.formats.snapshot import Format, Plan


def draw_of(event):
    return [table.entrants for table in catalog.next_round(event).tables]


def order_of(event):
    return [row.entrant for row in catalog.standings(event)]


@pytest.mark.parametrize(("size", "byes"), [(2, 0), (3, 1), (5, 3), (11, 5), (90, 38), (257, 255), (512, 0)])
def test_the_top_seeds_get_the_byes(size, byes):
    event = event_with(Format.KNOCKOUT, size)
    assert catalog.next_round(event).byes == tuple(range(1, byes + 1))
    ended = played_out(event)
    assert len(tables_of(ended)) == size - 1
    assert len(ended.rounds) == catalog.rounds_expected(event)


def test_third_place_is_played_beside_the_final_and_ranks_below_it():
    event = drawn(played(event_with(Format.KNOCKOUT, 4, third_place=True)))
    assert [table.entrants for table in event.rounds[-1].tables] == [(1, 2), (4, 3)]
    assert order_of(decided(event, lambda table: finishing(table, *table.entrants))) == [1, 2, 4, 3]


def test_a_leavers_opponent_gets_a_bye():
    event = without(played(event_with(Format.KNOCKOUT, 8)), 1)
    assert (draw_of(event), catalog.next_round(event).byes) == ([(2, 3)], (4,))
    assert order_of(played_out(event))[:4] == [2, 4, 1, 3]


def test_leaving_does_not_take_back_an_earlier_bye():
    event = played(event_with(Format.KNOCKOUT, 5), 2)
    assert brackets(without(event, 1))[0].columns[:2] == brackets(event)[0].columns[:2]


def test_the_bracket_shows_what_is_to_come():
    [bracket] = brackets(drawn(event_with(Format.KNOCKOUT, 5)))
    assert [column.title for column in bracket.columns] == [
        Title.QUARTER_FINALS,
        Title.SEMI_FINALS,
        Title.FINAL,
    ]
    bye, match = bracket.columns[0].boxes[:2]
    assert [(seat.entrant, seat.empty, seat.through) for seat in bye.seats] == [
        (1, False, True),
        (None, True, False),
    ]
    assert (match.round_number, match.table_index) == (1, 0)
    assert [(seat.entrant, seat.source) for seat in bracket.columns[1].boxes[0].seats] == [
        (1, bye.slot),
        (None, match.slot),
    ]


@pytest.mark.parametrize("size", [2, 3, 5, 8, 11, 90])
def test_a_double_knockout_puts_everyone_else_out_at_their_second_loss(size):
    champion, *others = catalog.standings(play_out(event_with(Format.DOUBLE_KNOCKOUT, size), seed=size))
    assert champion.losses <= 1
    assert {row.losses for row in others} == {2}


def test_the_final_is_reset_only_by_the_favourites_first_loss():
    event = played(event_with(Format.DOUBLE_KNOCKOUT, 4), 3)
    assert catalog.next_round(played(event)) is None
    upset = played(event, result=lambda table: finishing(table, 2, 1))
    assert draw_of(upset) == [(1, 2)]
    assert (catalog.rounds_expected(event), catalog.rounds_expected(upset)) == (4, 5)
    assert order_of(played(upset, result=lambda table: finishing(table, 2, 1))) == [2, 1, 3, 4]
    assert [bracket.part for bracket in brackets(upset)] == [Part.WINNERS, Part.LOSERS, Part.GRAND_FINAL]


def test_the_first_to_drop_into_the_losers_bracket_meet_no_one_again():
    event = played(event_with(Format.DOUBLE_KNOCKOUT, 16), 3)
    assert set(Counter(frozenset(table.entrants) for table in tables_of(event)).values()) == {1}


def test_group_winners_meet_the_seconds_of_other_groups():
    event = played(event_with(Format.GROUPS_KNOCKOUT, 8), 3)
    assert draw_of(event) == [(1, 3), (2, 4)]
    assert catalog.rounds_expected(event) == 5
    assert order_of(played_out(event)) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert not catalog.needs_winner(event, event.rounds[0].tables[0].slot)
    assert catalog.needs_winner(event, catalog.next_round(event).tables[0].slot)


def test_a_leaver_gives_up_a_place_in_the_knockout_only_until_it_is_drawn():
    event = played(event_with(Format.GROUPS_KNOCKOUT, 8), 3)
    assert draw_of(without(event, 1)) == [(4, 3), (2, 5)]
    assert group_standings(without(drawn(event), 1)) == group_standings(event)


@pytest.mark.parametrize("advancing", [2, 3, 4])
def test_group_mates_do_not_meet_in_the_first_round(advancing):
    # If all of seven go on, four of the six without a bye are mates.
    for size in range(8, 70):
        seeds = qualifier_order(
            tuple(min(advancing, len(group)) for group in snake(range(size), ceil(size / 4)))
        )
        groups = dict(enumerate((group for group, _ in seeds), 1))
        lines = [groups.get(seed) for seed in bracket_order(bracket_size(len(seeds)))]
        assert all(one != other for one, other in zip(lines[::2], lines[1::2], strict=True)), size


def test_groups_go_on_past_z():
    assert [group_name(index) for index in (0, 25, 26, 27, 255)] == ["A", "Z", "AA", "AB", "IV"]


def test_five_sit_three_and_two_and_each_table_puts_someone_out():
    event = event_with(Format.KNOCKOUT, 5, table_size=4, advancing=2)
    assert draw_of(event) == [(1, 4, 5), (2, 3)]
    assert draw_of(played(event)) == [(1, 2, 4)]


def test_a_tie_at_a_larger_table_goes_to_the_better_seed():
    event = event_with(Format.KNOCKOUT, 8, table_size=4, advancing=2)
    assert draw_of(played(event, result=lambda table: replace(table, places=(2, 2, 2, 1)))) == [(1, 2, 7, 8)]


@pytest.mark.parametrize(("table_size", "advancing"), [(3, 1), (3, 2), (4, 2), (4, 3), (6, 5)])
def test_larger_tables_stay_even_and_come_to_an_end(table_size, advancing):
    for size in range(2, 20):
        start = event_with(Format.KNOCKOUT, size, table_size=table_size, advancing=advancing)
        event = played_out(start, by_seed)
        assert len(event.rounds) == catalog.rounds_expected(start)
        assert order_of(event)[0] == 1
        for each in event.rounds:
            sizes = [len(table.entrants) for table in each.tables]
            assert max(sizes) - min(sizes) <= 1
            assert not each.byes


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan(format=Format.KNOCKOUT, table_size=3, advancing=3), "From 1 to 2 can go on from each table"),
        (Plan(format=Format.GROUPS_KNOCKOUT, advancing=0), "From 1 to 4 can go on from each group"),
        (Plan(format=Format.GROUPS_KNOCKOUT, group_size=1), "A group has from 2 to 32"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(plan, cause):
    with pytest.raises(catalog.BadPlan, match=cause):
        catalog.check(plan, 12)
