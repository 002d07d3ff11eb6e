from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from tests.tournaments.formats.playing import (
    by_entrant,
    event_with,
    finished,
    play_out,
    play_round,
    tables_of,
    with_entrant,
)
from tournaments.formats import catalog
from tournaments.formats.pairing.seating import table_sizes
from tournaments.formats.snapshot import Format


def swiss(size, *history, **plan):
    return event_with(Format.SWISS, size, *history, **plan)


def seated(drawn):
    return [table.entrants for table in drawn.tables]


def repeats(event):
    met = Counter(frozenset(two) for table in tables_of(event) for two in combinations(table.entrants, 2))
    return met.total() - len(met)


def test_the_top_half_meets_the_bottom_half_and_then_winners_meet():
    assert seated(catalog.next_round(swiss(8))) == [(1, 5), (2, 6), (3, 7), (4, 8)]
    event = swiss(8, [finished(1, 5), finished(6, 2), finished(3, 7), finished(8, 4)])
    assert seated(catalog.next_round(event)) == [(1, 6), (3, 8), (2, 5), (4, 7)]


@pytest.mark.parametrize(("size", "rounds"), [(2, 1), (3, 2), (8, 3), (9, 4), (40, 6), (512, 9)])
def test_there_are_enough_rounds_to_leave_one_unbeaten(size, rounds):
    event = swiss(size)
    assert catalog.rounds_expected(event) == rounds


@pytest.mark.parametrize("size", [5, 7, 11, 33])
@pytest.mark.parametrize("seed", range(3))
def test_the_bye_goes_to_the_lowest_placed_who_has_had_none(size, seed):
    event, lot, rested = swiss(size), Random(seed), set()
    while drawn := catalog.next_round(event):
        lowest = [each.entrant for each in catalog.standings(event) if each.entrant not in rested][-1]
        assert drawn.byes == (lowest,)
        rested.add(lowest)
        event = play_round(event, drawn, lot)
    assert len(rested) == catalog.rounds_expected(event)


def test_the_bye_moves_up_rather_than_force_a_rematch():
    event = swiss(4, [finished(1, 2), finished(4, 3)])
    event = with_entrant(event, 4, last_round=1)
    drawn = catalog.next_round(event)
    assert (seated(drawn), drawn.byes) == ([(1, 3)], (2,))


@pytest.mark.parametrize("size", range(3, 13))
def test_a_small_field_can_play_everyone_without_a_rematch_or_a_second_bye(size):
    for seed in range(4):
        event = play_out(swiss(size, rounds=size - 1 + size % 2), seed)
        assert repeats(event) == 0
        assert sorted(bye for each in event.rounds for bye in each.byes) == list(range(1, size + 1)) * (
            size % 2
        )


def test_a_forced_rematch_is_played_and_marked():
    event = play_out(swiss(4, rounds=4))
    assert [table.remark for table in tables_of(event)] == [""] * 6 + ["rematch"] * 2


def test_the_reach_widens_when_neighbours_cannot_be_paired():
    # Two halves of 15, which have all met across, but for the leader (who had a bye) and the very last.
    history = [[finished(a, 16 + (a + turn) % 15, places=(1, 1)) for a in range(1, 16)] for turn in range(15)]
    history = [[1 if table.entrants == (1, 30) else table for table in tables] for tables in history]
    history.append([finished(a, 15 + a) for a in range(1, 16)])
    drawn = catalog.next_round(swiss(30, *history, rounds=17))
    assert (1, 30) in seated(drawn)
    assert not any(table.remark for table in drawn.tables)


@pytest.mark.parametrize("seed", range(5))
def test_no_draw_without_a_rematch_has_closer_scores(seed):
    event, lot = swiss(6, rounds=3), Random(seed)
    while drawn := catalog.next_round(event):
        points = {each.entrant: each.points.value for each in catalog.standings(event)}
        met = {frozenset(table.entrants) for table in tables_of(event)}
        draws = [list(zip(order[::2], order[1::2], strict=True)) for order in permutations(points)]
        fresh = [pairs for pairs in draws if met.isdisjoint(map(frozenset, pairs))]
        gaps = [sum((points[a] - points[b]) ** 2 for a, b in pairs) for pairs in (seated(drawn), *fresh)]
        assert gaps[0] == min(gaps[1:])
        event = play_round(event, drawn, lot)


@pytest.mark.parametrize("system", [Format.SWISS, Format.ROUND_ROBIN, Format.LIVES])
@pytest.mark.parametrize("last_round", range(4))
def test_nobody_is_paired_with_an_entrant_who_withdrew(system, last_round):
    event = play_out(with_entrant(event_with(system, 10), 3, last_round=last_round))
    drawn_in = [each.number for each in event.rounds if 3 in sum(seated(each), each.byes)]
    assert drawn_in == list(range(1, last_round + 1))


def test_a_late_entrant_joins_without_making_the_tournament_longer():
    event = play_out(with_entrant(swiss(9), 9, first_round=2))
    assert [9 in sum(seated(each), each.byes) for each in event.rounds] == [False, True, True]


def test_it_ends_when_one_is_left():
    assert catalog.next_round(with_entrant(swiss(2, [finished(1, 2)], rounds=3), 2, last_round=1)) is None


def test_tables_differ_by_at_most_one_and_nobody_sits_alone():
    assert table_sizes(5, 4) == [3, 2]
    for full in range(3, 9):
        for entrants in range(2, 80):
            sizes = table_sizes(entrants, full)
            assert sum(sizes) == entrants > (len(sizes) - 1) * full
            assert max(2, max(sizes) - 1) <= min(sizes) <= max(sizes) <= full


@pytest.mark.parametrize(("size", "table_size", "rounds"), [(9, 3, 4), (16, 4, 3), (23, 4, 4), (61, 6, 4)])
def test_larger_tables_seat_everyone_without_repeats(size, table_size, rounds):
    event = play_out(swiss(size, table_size=table_size, rounds=rounds))
    assert [sorted(sum(seated(each), ())) for each in event.rounds] == [list(range(1, size + 1))] * rounds
    assert repeats(event) == 0


def test_the_winners_of_larger_tables_meet():
    event = swiss(9, [finished(1, 4, 7), finished(8, 5, 2), finished(6, 3, 9)], table_size=3)
    assert seated(catalog.next_round(event)) == [(1, 6, 8), (3, 4, 5), (2, 7, 9)]


def test_unavoidable_repeats_are_few_and_marked():
    event = play_out(swiss(8, table_size=4, rounds=2))
    assert repeats(event) == 4
    assert [table.remark for table in tables_of(event)] == ["", "", "rematch", "rematch"]


def test_whoever_is_away_gets_no_table_and_no_bye_until_they_are_back():
    event = event_with(Format.SWISS, 4, [finished(1, 4, absent=(4,)), finished(2, 3)], rounds=3)
    drawn = catalog.next_round(with_entrant(event, 4, away=True))
    assert (drawn.byes, [table.entrants for table in drawn.tables]) == ((3,), [(1, 2)])
    event = play_round(event, drawn, Random(0))
    assert [term.kind for term in by_entrant(event)[4].points.working] == ["absent", "unplayed"]
    assert any(4 in table.entrants for table in catalog.next_round(event).tables)
