from dataclasses import replace

import pytest

from tests.tournaments.formats.knockouts import drawn, finishing, played, played_out, without
from tests.tournaments.formats.playing import event_with
from tournaments.formats import catalog
from tournaments.formats.corrections import corrected
from tournaments.formats.snapshot import Format


def rightly(event, number, *order):
    """Corrects the table of that round at which these sat, so that they finish in this order."""
    [(index, table)] = [
        each for each in enumerate(event.rounds[number - 1].tables) if set(each[1].entrants) == set(order)
    ]
    return corrected(event, number, index, finishing(table, *order))


def summary(correction):
    return [
        (each.round_number, each.before and each.before.entrants, each.after and each.after.entrants)
        for each in correction.changes
    ]


def test_the_right_winner_takes_the_wrong_ones_seat():
    event = drawn(played(event_with(Format.KNOCKOUT, 8)))
    correction = rightly(event, 1, 8, 1)
    assert summary(correction) == [(2, (1, 4), (8, 4))]
    assert [table.entrants for table in correction.event.rounds[1].tables] == [(8, 4), (2, 3)]


def test_a_finished_knockout_replays_only_what_followed_from_the_result():
    event = played_out(event_with(Format.KNOCKOUT, 8))
    correction = rightly(event, 1, 8, 1)
    assert summary(correction) == [(2, (1, 4), (8, 4)), (3, (1, 2), None)]
    assert correction.event.rounds[1].tables[1] == event.rounds[1].tables[1]
    assert [row.entrant for row in catalog.standings(played_out(correction.event))][:2] == [2, 4]


def test_a_replay_joins_the_last_round_when_the_other_half_has_played_on():
    event = played(event_with(Format.KNOCKOUT, 16), 3)
    correction = rightly(event, 1, 16, 1)
    assert summary(correction) == [(2, (1, 8), None), (3, (1, 4), None), (3, None, (16, 8))]
    assert correction.event.rounds[2].byes == (4,)
    assert event.rounds[2].tables[1] in correction.event.rounds[2].tables


def test_a_new_score_changes_no_table():
    event = played_out(event_with(Format.DOUBLE_KNOCKOUT, 8))
    correction = corrected(event, 1, 0, replace(event.rounds[0].tables[0], scores=(21, 3)))
    assert (correction.changes, correction.event.rounds[1:]) == ((), event.rounds[1:])


def test_both_brackets_of_a_double_knockout_change():
    event = drawn(played(event_with(Format.DOUBLE_KNOCKOUT, 4)))
    assert summary(rightly(event, 1, 4, 1)) == [(2, (1, 2), (4, 2)), (2, (4, 3), (1, 3))]


def test_a_reset_that_was_not_due_goes():
    event = drawn(
        played(played(event_with(Format.DOUBLE_KNOCKOUT, 2)), result=lambda table: finishing(table, 2, 1))
    )
    correction = rightly(event, 2, 1, 2)
    assert summary(correction) == [(3, (1, 2), None)]
    assert catalog.next_round(correction.event) is None


def test_someone_who_has_left_is_not_brought_back():
    correction = rightly(without(drawn(played(event_with(Format.KNOCKOUT, 8))), 8), 1, 8, 1)
    assert summary(correction) == [(2, (1, 4), None)]
    assert correction.event.rounds[1].byes == (4,)


def test_a_group_result_changes_who_is_in_the_knockout():
    event = drawn(played(event_with(Format.GROUPS_KNOCKOUT, 8), 3))
    assert summary(rightly(event, 1, 5, 4)) == [(4, (2, 4), (2, 5))]


def test_a_correction_brings_no_group_match_forward():
    event = played(without(played(event_with(Format.GROUPS_KNOCKOUT, 5, group_size=5)), 3))
    assert rightly(event, 1, 5, 2).changes == ()


def test_a_larger_table_swaps_one_entrant():
    event = drawn(played(event_with(Format.KNOCKOUT, 16, table_size=4)))
    assert summary(rightly(event, 1, 1, 9, 8, 16)) == [(2, (1, 4, 5, 8), (1, 4, 5, 9))]


def test_a_final_is_drawn_again_to_seat_someone_brought_back():
    event = drawn(without(played(event_with(Format.KNOCKOUT, 8, table_size=4)), 4))
    assert summary(rightly(event, 1, 1, 5, 4, 8)) == [(2, (1, 2, 3), (1, 2, 3, 5))]


def test_lives_swaps_the_one_who_is_out_for_the_one_who_is_not():
    event = drawn(played(event_with(Format.LIVES, 8, lives=1)))
    assert summary(rightly(event, 1, 5, 1)) == [(2, (1, 3), (3, 5))]


@pytest.mark.parametrize(
    ("kind", "plan"), [(Format.SWISS, {}), (Format.ROUND_ROBIN, {}), (Format.LIVES, {"lives": 3})]
)
def test_draws_stand_when_nobody_is_put_out(kind, plan):
    event = drawn(played(event_with(kind, 8, **plan)))
    correction = rightly(event, 1, *reversed(event.rounds[0].tables[0].entrants))
    assert (correction.changes, correction.event.rounds[1]) == ((), event.rounds[1])
