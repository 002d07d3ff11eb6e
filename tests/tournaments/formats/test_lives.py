from collections import Counter

import pytest

from tests.tournaments.formats.playing import by_entrant, event_with, finished, play_out, with_entrant
from tournaments.formats import catalog
from tournaments.formats.corrections import corrected
from tournaments.formats.snapshot import Format


@pytest.mark.parametrize(("size", "lives"), [(2, 1), (3, 2), (11, 2), (90, 3)])
def test_everyone_but_the_winner_goes_out_at_their_last_loss(size, lives):
    event = play_out(event_with(Format.LIVES, size, lives=lives))
    losses, last_played = Counter(), {}
    for round_ in event.rounds:
        drawn = [*round_.byes, *(entrant for table in round_.tables for entrant in table.entrants)]
        assert sorted(drawn) == [entrant for entrant in range(1, size + 1) if losses[entrant] < lives]
        losses.update(table.entrants[table.places.index(2)] for table in round_.tables)
        last_played |= dict.fromkeys(drawn, round_.number)
    winner, *others = catalog.standings(event)
    assert (winner.out_in, winner.place) == (None, 1)
    assert winner.losses < lives
    assert [(each.losses, each.out_in) for each in others] == [
        (lives, last_played[each.entrant]) for each in others
    ]
    assert [each.out_in for each in others] == sorted((each.out_in for each in others), reverse=True)


def test_equal_losses_meet_and_the_bye_moves_on():
    drawn = catalog.next_round(
        event_with(Format.LIVES, 7, [finished(1, 4), finished(5, 2), finished(3, 6), 7])
    )
    assert drawn.byes == (6,)
    assert [table.entrants for table in drawn.tables] == [(1, 5), (3, 7), (2, 4)]


def test_when_neither_finalist_comes_both_lose_and_it_is_over():
    event = event_with(Format.LIVES, 2, [finished(1, 2, places=(1, 1), absent=(1, 2))], lives=1)
    assert catalog.next_round(event) is None
    assert [(each.entrant, each.out_in) for each in catalog.standings(event)] == [(1, 1), (2, 1)]


def test_whoever_withdraws_goes_out_above_that_rounds_losers():
    event = with_entrant(
        event_with(Format.LIVES, 4, [finished(3, 1), finished(4, 2)], lives=1), 3, last_round=1
    )
    assert [each.entrant for each in catalog.standings(event)] == [4, 3, 1, 2]


def test_whoever_is_away_is_not_drawn_and_loses_a_life_a_round():
    first = [finished(1, 4, absent=(4,)), finished(2, 3)]
    event = with_entrant(event_with(Format.LIVES, 4, first), 4, away=True)
    drawn = catalog.next_round(event)
    assert (drawn.byes, [table.entrants for table in drawn.tables]) == ((3,), [(1, 2)])
    rows = by_entrant(play_out(event))
    assert (rows[4].losses, rows[4].out_in) == (3, 3)


def test_leaving_gives_back_no_life_that_was_lost_while_away():
    rounds = [finished(1, 3, absent=(3,))], [finished(1, 2)], [finished(3, 2)]
    back = event_with(Format.LIVES, 3, *rounds)
    assert by_entrant(with_entrant(back, 3, last_round=3))[3].losses == by_entrant(back)[3].losses == 2


def test_whoever_is_away_does_not_win_on_the_lives_they_have_left():
    rounds = [finished(2, 1)], [finished(2, 1)], [finished(1, 2, absent=(2,))]
    event = with_entrant(event_with(Format.LIVES, 2, *rounds), 2, away=True)
    assert catalog.is_over(event)
    assert [each.entrant for each in catalog.standings(event)] == [1, 2]


def test_a_correction_gives_back_no_life_that_a_late_entry_cost():
    rounds = [finished(1, 3), finished(2, 4)], [finished(1, 2), finished(3, 4)]
    event = with_entrant(event_with(Format.LIVES, 5, *rounds), 5, first_round=3)
    mended = corrected(event, 1, 0, finished(1, 3, places=(2, 1))).event
    assert by_entrant(mended)[5].losses == by_entrant(event)[5].losses == 2
