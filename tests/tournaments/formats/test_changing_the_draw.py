"""Late entries, swaps, club mates and early finishes, in every format."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from tests.tournaments.formats.playing import (
    by_entrant,
    event_with,
    finished,
    play_out,
    play_round,
    tables_of,
)
from tournaments.formats import catalog, late_entry
from tournaments.formats.corrections import corrected
from tournaments.formats.early_finish import cut_short
from tournaments.formats.knockout import draws
from tournaments.formats.knockout.groups import Groups
from tournaments.formats.lines import laid_out
from tournaments.formats.snapshot import Format, Table
from tournaments.formats.swaps import BadSwap, swapped

PLANS = [*((system, 2) for system in Format), (Format.SWISS, 4), (Format.KNOCKOUT, 4)]
every_plan = pytest.mark.parametrize(("system", "seats"), PLANS)


def drawn(event):
    return replace(event, rounds=(*event.rounds, catalog.next_round(event)))


def decided(event, seed=0):
    return play_round(replace(event, rounds=event.rounds[:-1]), event.rounds[-1], Random(seed))


def pairs(event):
    return [table.entrants for table in event.rounds[-1].tables]


def order(event):
    return [row.entrant for row in catalog.standings(event)]


def check_plays_out(event):
    """The round as it stands leads to a whole tournament of its format."""
    last = event.rounds[-1]
    assert sorted([*last.byes, *(one for table in pairs(event) for one in table)]) == sorted(last.drawn)
    event = play_out(decided(event))
    everyone = [each.id for each in event.entrants]
    met = Counter(frozenset(table.entrants) for table in tables_of(event))
    assert set().union(*met) == set(everyone)
    if event.plan.format == Format.ROUND_ROBIN:
        assert met == Counter(map(frozenset, combinations(everyone, 2)))
    if event.plan.format == Format.GROUPS_KNOCKOUT:
        for group in Groups(event).events.values():
            due = Counter(map(frozenset, combinations(group.lined_up, 2)))
            assert Counter(frozenset(table.entrants) for table in tables_of(group)) == due
    if event.plan.format in draws.FORMATS:
        assert {table.slot for table in tables_of(event)} <= draws.progress_of(event).sound.keys()
        assert [row.out_in is None for row in catalog.standings(event)].count(True) == 1


@every_plan
def test_latecomers_join_round_one_singly_or_together(system, seats):
    for size in range(2, 18):
        event = drawn(event_with(system, size, table_size=seats))
        for newcomers in ([size + 1], [size + 2], [size + 3, size + 4, size + 5]):
            event = late_entry.into_first_round(event, newcomers)
            assert event.rounds[0].drawn == set(range(1, newcomers[-1] + 1))
            check_plays_out(event)


@every_plan
def test_a_latecomer_breaks_up_no_more_tables_than_the_format_needs(system, seats):
    for size in range(2, 34):
        before = drawn(event_with(system, size, table_size=seats))
        after = late_entry.into_first_round(before, [size + 1])
        broken = len(set(pairs(before)) - set(pairs(after)))
        if seats > 2:
            assert broken <= (1 if size % seats else seats - 1)
        elif system in (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT):
            assert broken == (size.bit_count() == 1)
        else:
            assert broken == max(0, len(pairs(before)) - len(pairs(after)))


def test_a_latecomer_plays_whoever_had_the_bye():
    event = late_entry.into_first_round(drawn(event_with(Format.LIVES, 5)), [6])
    assert (pairs(event), event.rounds[0].byes) == ([(1, 3), (2, 4), (5, 6)], ())


def test_a_ninth_entrant_plays_the_eighth_seed_while_the_other_quarter_finals_go_on():
    event = late_entry.into_first_round(drawn(event_with(Format.KNOCKOUT, 8)), [9])
    assert (pairs(event), event.rounds[0].byes) == ([(8, 9), (4, 5), (2, 7), (3, 6)], (1,))
    assert len(play_out(decided(event)).rounds) == catalog.rounds_expected(event) == 4


@every_plan
def test_the_rest_of_the_event_follows_from_any_swap_in_round_one(system, seats):
    event = drawn(event_with(system, 7, table_size=seats))
    for one, other in combinations(range(1, 8), 2):
        if not any({one, other} <= set(table) for table in pairs(event)):
            after = swapped(event, one, other)
            assert [one in table for table in pairs(after)] == [other in table for table in pairs(event)]
            check_plays_out(after)


@pytest.mark.parametrize(
    ("system", "reason"),
    [(Format.ROUND_ROBIN, "each rival once"), (Format.KNOCKOUT, "follows from the results")],
)
def test_a_later_round_that_is_laid_down_refuses_a_swap(system, reason):
    event = drawn(decided(drawn(event_with(system, 8))))
    with pytest.raises(BadSwap, match=reason):
        swapped(event, pairs(event)[0][0], pairs(event)[1][0])


def test_a_swap_into_a_rematch_is_marked():
    rounds = [finished(1, 3), finished(2, 4)], [Table(entrants=(1, 2)), Table(entrants=(3, 4))]
    event = swapped(event_with(Format.SWISS, 4, *rounds), 2, 3)
    assert [table.remark for table in event.rounds[1].tables] == ["rematch", "rematch"]


def of_clubs(event, clubs):
    entrants = tuple(replace(each, club=clubs.get(each.id, "")) for each in event.entrants)
    return laid_out(replace(event, entrants=entrants, plan=replace(event.plan, clubs_apart=True)))


@every_plan
def test_club_mates_who_would_share_a_table_are_parted(system, seats):
    plain = event_with(system, 16, table_size=seats)
    clubs = {entrant: str(table) for table in pairs(drawn(plain)) for entrant in table}
    event = drawn(of_clubs(plain, clubs))
    assert all(len({clubs[each] for each in table}) == seats for table in pairs(event))
    check_plays_out(event)


def test_parting_mates_keeps_a_brackets_byes_and_its_top_two_apart():
    event = of_clubs(event_with(Format.KNOCKOUT, 6), {1: "a", 4: "a", 3: "b", 6: "b"})
    first = drawn(event)
    assert first.rounds[0].byes == (1, 2)
    assert event.lined_up[:2] == [1, 2]
    assert sorted(pairs(first)) == [(3, 5), (4, 6)]


def test_each_group_gets_one_of_each_club():
    clubs = {1: "a", 4: "a", 2: "b", 3: "b", 5: "c", 8: "c"}
    for group in Groups(of_clubs(event_with(Format.GROUPS_KNOCKOUT, 8), clubs)).events.values():
        assert sorted(each.club for each in group.entrants) == ["", "a", "b", "c"]


def test_mates_meet_rather_than_have_a_rematch_or_a_wider_gap():
    event = event_with(Format.SWISS, 4, [finished(1, 3), finished(2, 4)], rounds=3)
    assert pairs(drawn(of_clubs(event, {1: "a", 2: "a"}))) == [(1, 2), (3, 4)]
    level = {"places": (1, 1)}
    event = event_with(Format.SWISS, 4, [finished(1, 2, **level), finished(3, 4, **level)], rounds=3)
    assert pairs(drawn(of_clubs(event, {1: "a", 3: "a"}))) == [(1, 4), (2, 3)]


def partly_decided(event, how_many):
    *earlier, last = event.rounds
    tables = [finished(*table.entrants, slot=table.slot) for table in last.tables[:how_many]]
    return replace(event, rounds=(*earlier, replace(last, tables=(*tables, *last.tables[how_many:]))))


@every_plan
def test_an_event_cut_short_keeps_its_order_and_no_correction_reopens_it(system, seats):
    event = partly_decided(drawn(decided(drawn(event_with(system, 16, table_size=seats)))), 1)
    short = cut_short(event)
    assert catalog.is_over(short)
    assert order(short) == order(event)
    for index, table in enumerate(short.rounds[0].tables):
        assert catalog.is_over(corrected(short, 1, index, replace(table, places=table.places[::-1])).event)


def test_a_round_in_which_nobody_played_goes_with_its_bye():
    event = drawn(event_with(Format.SWISS, 3, [finished(1, 2), 3], rounds=3))
    assert by_entrant(event)[2].points.value == 1
    assert by_entrant(cut_short(event))[2].points.value == 0


def test_a_round_that_a_correction_emptied_is_not_left_as_the_last():
    event = drawn(event_with(Format.LIVES, 2, [finished(1, 2)], [1, 2]))
    assert len(cut_short(event).rounds) == 1


def test_a_bracket_cut_short_is_placed_by_how_far_each_got():
    first = [finished(4, 5, slot="K1.2"), finished(3, 6, slot="K1.4"), 1, 2]
    event = event_with(Format.KNOCKOUT, 6, first, third_place=True)
    assert order(cut_short(event)) == [3, 4, 5, 6, 1, 2]  # The top seeds have played no match.
    event = partly_decided(drawn(event), 1)
    assert order(cut_short(event))[:3] == [1, 3, 4]
    event = partly_decided(drawn(partly_decided(event, 2)), 1)
    assert order(cut_short(event))[:4] == [1, 2, 3, 4]


def test_a_double_knockout_cut_short_places_the_unbeaten_first():
    event = partly_decided(drawn(partly_decided(drawn(event_with(Format.DOUBLE_KNOCKOUT, 4)), 2)), 0)
    assert set(order(cut_short(event))[:2]) == {1, 2}


def test_a_final_that_nobody_comes_to_crowns_nobody():
    semis = [finished(1, 4, slot="K1.1"), finished(2, 3, slot="K1.2")]
    last = [finished(1, 2, slot="K2.1", places=(1, 1), absent=(1, 2)), finished(4, 3, slot="T1.1")]
    rows = catalog.standings(event_with(Format.KNOCKOUT, 4, semis, last, third_place=True))
    assert [(row.entrant, row.on_podium) for row in rows] == [(1, False), (2, False), (4, True), (3, False)]
