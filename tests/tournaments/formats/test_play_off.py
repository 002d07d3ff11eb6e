"""A calendar that is drawn ahead and played in any order, and the play-off after it."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.tournaments.formats.playing import by_entrant, event_with, tables_of, with_entrant
from tournaments.formats import catalog, corrections, early_finish
from tournaments.formats.bracket import brackets
from tournaments.formats.league import League
from tournaments.formats.snapshot import Format


def drawn(size, **plan):
    event = event_with(Format.ROUND_ROBIN, size, **plan)
    return replace(event, rounds=catalog.calendar(event))


def won_by(table, winner, **more):
    return replace(table, places=tuple(1 if each == winner else 2 for each in table.entrants), **more)


def decided(event, choose=min, **only):
    """Gives each open table, or each `of` an entrant, to whomever `choose` picks."""

    def result(table):
        is_due = not table.places and only.get("of", table.entrants[0]) in table.entrants
        winner = choose(table.entrants) if is_due else None
        return won_by(table, winner, absent=only.get("absent", ())) if winner else table

    rounds = (replace(each, tables=tuple(map(result, each.tables))) for each in event.rounds)
    return replace(event, rounds=tuple(rounds))


def with_next(event):
    return replace(event, rounds=(*event.rounds, catalog.next_round(event)))


def left(event, leaver, **how):
    event = with_entrant(event, leaver, last_round=len(event.rounds), **how)
    return decided(event, lambda pair: sum(pair) - leaver, of=leaver, absent=(leaver,))


def order(event):
    return [row.entrant for row in catalog.standings(event)]


def last_pairs(event):
    return [table.entrants for table in event.rounds[-1].tables]


def reversed_result(event, *pair):
    number, index, table = next(
        (each.number, index, table)
        for each in event.rounds
        for index, table in enumerate(each.tables)
        if set(table.entrants) == set(pair)
    )
    return corrections.corrected(event, number, index, replace(table, places=table.places[::-1]))


def test_someone_with_every_match_in_hand_stays_above_those_who_lost():
    event = decided(drawn(4), lambda pair: None if 1 in pair or 2 not in pair else 2)
    assert order(event) == [2, 1, 3, 4]
    assert not catalog.is_over(event)


def test_the_play_off_waits_for_every_match_and_gives_the_better_placed_the_home():
    event = drawn(6, legs=2, play_off=4)
    assert catalog.rounds_expected(event) == 12
    assert catalog.next_round(decided(event, max, of=6)) is None
    assert not brackets(decided(event, max))
    event = with_next(decided(event, max))
    assert (last_pairs(event), event.rounds[-1].byes) == ([(6, 3), (5, 4)], ())
    assert catalog.needs_winner(event, event.rounds[-1].tables[0].slot)
    assert not catalog.needs_winner(event, "")
    event = with_next(decided(event, min))
    assert last_pairs(event) == [(4, 3)]
    assert [seat.entrant for seat in brackets(event)[0].columns[-1].boxes[0].seats] == [3, 4]
    event = decided(event, min)
    assert catalog.is_over(event)
    assert order(event) == [3, 4, 6, 5, 2, 1]
    assert by_entrant(event)[3].points.value == 4
    assert [row.entrant for row in League(event).table] == [6, 5, 4, 3, 2, 1]


def test_a_match_for_third_place_outranks_the_league():
    event = with_next(decided(drawn(4, play_off=4, third_place=True)))
    assert order(decided(with_next(decided(event)), max)) == [2, 1, 4, 3]


def test_a_leaver_is_passed_over_before_the_draw_and_changes_nothing_after_it():
    event = decided(drawn(6, play_off=4))
    assert last_pairs(with_next(left(event, 2))) == [(1, 5), (3, 4)]
    event = with_next(decided(left(with_next(event), 2)))
    assert last_pairs(event) == [(1, 3)]
    assert League(event).qualifiers == [1, 2, 3, 4]


def test_too_few_who_stay_get_byes_or_no_play_off():
    event = left(decided(drawn(4, play_off=4)), 2)
    assert (last_pairs(with_next(event)), with_next(event).rounds[-1].byes) == ([(3, 4)], (1,))
    assert catalog.is_over(left(left(event, 3), 4))


def test_a_disqualified_champion_comes_last_and_the_title_passes_on():
    event = decided(with_next(decided(drawn(4, play_off=2))))
    assert order(left(event, 1, disqualified=True)) == [2, 3, 4, 1]


def test_a_correction_redraws_only_what_it_changes_in_the_play_off():
    event = with_next(decided(with_next(decided(drawn(6, play_off=4)))))
    assert not reversed_result(event, 5, 6).changes
    mended = reversed_result(event, 4, 5).event
    assert [(table.entrants, table.places) for table in mended.rounds[-1].tables] == [
        ((1, 5), None),
        ((2, 3), (1, 2)),
    ]
    assert len(mended.rounds) == 6
    assert [(each.drawn, each.byes) for each in mended.rounds[:5]] == [({1, 2, 3, 4, 5, 6}, ())] * 5
    assert mended.rounds[-1].byes == ()


def test_a_league_that_is_finished_early_has_no_play_off():
    event = early_finish.cut_short(decided(drawn(4, play_off=2), of=1))
    assert catalog.is_over(event)
    assert (order(event)[0], brackets(event)) == (1, [])


def points_by_the_rules(event, matchdays):
    tables = [table for each in event.rounds[:matchdays] for table in each.tables]
    gone = [each.id for each in event.entrants if each.last_round == matchdays]
    theirs = {one: [table for table in tables if one in table.entrants] for one in gone}
    void = {one for one in gone if 2 * sum(not table.absent for table in theirs[one]) < len(theirs[one])}
    counted = (table for table in tables if table.places and void.isdisjoint(table.entrants))
    return Counter(table.entrants[table.places.index(1)] for table in counted)


@pytest.mark.parametrize("seed", range(60))
def test_any_league_keeps_its_points_right_and_ends(seed):
    lot = Random(seed)
    size = lot.randint(2, 9)
    play_off = lot.choice([each for each in catalog.PLAY_OFFS if each <= size])
    rounds = lot.choice([None, lot.randint(1, 12)])
    event = drawn(size, legs=lot.randint(1, 2), rounds=rounds, play_off=play_off, third_place=seed % 2)
    calendar, matchdays = [table.entrants for table in tables_of(event)], len(event.rounds)
    while not catalog.is_over(event):
        done = [(each.number, *at) for each in event.rounds for at in enumerate(each.tables) if at[1].places]
        staying = [each.id for each in event.entrants if each.last_round is None]
        if (roll := lot.random()) < 0.06 and staying:
            event = left(event, lot.choice(staying), disqualified=roll < 0.02)
        elif roll < 0.4 and done:
            number, index, table = lot.choice(done[-lot.choice([3, 99]) :])
            if not table.absent:
                event = corrections.corrected(
                    event, number, index, replace(table, places=table.places[::-1])
                ).event
        elif len(done) == len(tables_of(event)):
            event = with_next(event)
        else:
            event = decided(event, lambda pair: lot.choice([*pair, None, None]))
        rows = catalog.standings(event)
        assert [row.place for row in rows] == list(range(1, size + 1))
        assert Counter({row.entrant: row.points.value for row in rows}) == points_by_the_rules(
            event, matchdays
        )
        assert [table.entrants for table in tables_of(event) if not table.slot] == calendar
        in_play_off = {each for table in tables_of(event) if table.slot for each in table.entrants}
        assert in_play_off <= set(League(event).qualifiers)
