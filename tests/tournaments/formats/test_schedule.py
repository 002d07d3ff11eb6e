"""Legs, a set number of matchdays, and who is at home."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise, permutations

import pytest

from tests.tournaments.formats.playing import event_with, play_out, tables_of, with_entrant
from tournaments.formats import catalog, late_entry
from tournaments.formats.pairing.schedule import Schedule, leg_length
from tournaments.formats.snapshot import Format, Plan

SIZES = [2, 3, 4, 5, 6, 7, 8, 11, 12]


def league(size, **plan):
    return event_with(Format.ROUND_ROBIN, size, **plan)


def pairs_of(rounds):
    return [[table.entrants for table in each.tables] for each in rounds]


def venues(rounds):
    """Such as "HAHA", for each entrant."""
    found = defaultdict(str)
    for home, away in (pair for pairs in pairs_of(rounds) for pair in pairs):
        found[home] += "H"
        found[away] += "A"
    return list(found.values())


def test_one_leg_is_the_berger_table():
    assert pairs_of(catalog.calendar(league(6))) == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


@pytest.mark.parametrize("size", SIZES)
def test_in_two_legs_each_is_at_home_to_each_once(size):
    days = pairs_of(catalog.calendar(league(size, legs=2)))
    assert sorted(pair for day in days for pair in day) == list(permutations(range(1, size + 1), 2))
    first_leg = {frozenset(pair) for day in days[: leg_length(size)] for pair in day}
    assert len(first_leg) == size * (size - 1) // 2


@pytest.mark.parametrize(("size", "twice_running"), [(5, 1), (6, 12), (11, 1), (12, 24)])
def test_two_legs_seldom_keep_anyone_at_home_or_away_twice_running(size, twice_running):
    sequences = venues(catalog.calendar(league(size, legs=2)))
    assert sum(one == other for each in sequences for one, other in pairwise(each)) == twice_running


@pytest.mark.parametrize("size", SIZES)
def test_any_number_of_matchdays_is_as_even_as_can_be(size):
    for matchdays in range(1, 3 * leg_length(size) + 2):
        rounds = catalog.calendar(league(size, rounds=matchdays))
        assert [each.number for each in rounds] == list(range(1, matchdays + 1))
        assert all(len(each.drawn) == size == 2 * len(each.tables) + len(each.byes) for each in rounds)
        for each in venues(rounds):
            assert abs(each.count("H") - each.count("A")) <= 1
            assert "HHH" not in each
            assert "AAA" not in each
        met = defaultdict(list)
        for day, pairs in enumerate(pairs_of(rounds), 1):
            for pair in pairs:
                met[frozenset(pair)].append((day, pair[0]))
        schedule = Schedule(size, matchdays)
        for one, other in permutations(range(size), 2):
            meetings = met[frozenset((one + 1, other + 1))]
            assert schedule.meetings(one, other) == [day for day, _home in meetings]
            assert len(meetings) - matchdays // leg_length(size) in (0, 1)
            for (day, home), (next_day, next_home) in pairwise(meetings):
                assert home != next_home
                assert next_day - day >= leg_length(size) - 1


@pytest.mark.parametrize("plan", [{}, {"legs": 2}, {"rounds": 3}, {"rounds": 12}])
@pytest.mark.parametrize("size", [2, 5, 6])
def test_the_calendar_is_what_would_be_drawn_round_by_round(size, plan):
    event = league(size, **plan)
    assert pairs_of(play_out(event).rounds) == pairs_of(catalog.calendar(event))
    assert catalog.rounds_expected(event) == len(catalog.calendar(event))


def test_an_evening_of_two_legs_skips_the_rounds_that_leavers_empty():
    event = with_entrant(with_entrant(league(4, legs=2), 1, last_round=0), 3, last_round=0)
    assert sorted(table.entrants for table in tables_of(play_out(event))) == [(2, 4), (4, 2)]


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_a_late_entry_leaves_each_at_home_to_each_once(size):
    event = league(size, legs=2)
    event = late_entry.into_first_round(replace(event, rounds=(catalog.next_round(event),)), [size + 1])
    days = pairs_of([*event.rounds, *catalog.calendar(event)])
    assert sorted(pair for day in days for pair in day) == list(permutations(range(1, size + 2), 2))


def test_groups_play_one_leg_whatever_the_plan_says():
    event = play_out(event_with(Format.GROUPS_KNOCKOUT, 4, legs=2, rounds=9))
    assert Counter(table.slot for table in tables_of(event)) == {"A": 6, "K1.1": 1}


@pytest.mark.parametrize(("played", "points"), [(2, 0), (3, 3)])
def test_a_leaver_of_two_legs_needs_half_of_six_matches_and_forfeits_the_rest(played, points):
    event = league(4, legs=2)
    for drawn in catalog.calendar(event)[:played]:
        won = (replace(each, places=(1, 2) if each.entrants[0] == 1 else (2, 1)) for each in drawn.tables)
        event = replace(event, rounds=(*event.rounds, replace(drawn, tables=tuple(won))))
    rows = {row.entrant: row for row in catalog.standings(with_entrant(event, 1, last_round=played))}
    assert rows[1].points.value == points
    walkovers = [
        term.opponents for row in rows.values() for term in row.points.working if term.kind == "walkover"
    ]
    assert walkovers == [(1,)] * points


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"legs": 0}, "one leg or two"),
        ({"legs": 3}, "one leg or two"),
        ({"rounds": 0}, "1 to 100"),
        ({"rounds": 101}, "1 to 100"),
        ({"play_off": 3}, "2, 4 or 8"),
        ({"play_off": 8}, "at least 8"),
    ],
)
def test_a_league_that_cannot_be_played_is_refused(plan, cause):
    with pytest.raises(catalog.BadPlan, match=cause):
        catalog.check(Plan(format=Format.ROUND_ROBIN, **plan), 6)
