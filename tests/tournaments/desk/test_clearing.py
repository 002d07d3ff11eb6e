import pytest
from django.test import Client
from django.urls import reverse

from tests.tournaments.building import decide_round, fresh, make_tournament, open_tables
from tests.tournaments.desk.evening import NO_RESULT, NOT_DONE, decide, report, running, winner
from tests.tournaments.desk.pages import at, give, logged_in, press, stored, submit
from tournaments.desk.undo.undoing import undo
from tournaments.engine import length, rounds
from tournaments.engine.advance import advance
from tournaments.engine.snapshot import snapshot_of

pytestmark = pytest.mark.django_db


def clear(client, table):
    tournament = table.round.tournament
    return press(client, at(tournament, "desk_table", table.pk), at(tournament, "desk_clear", table.pk))


def test_a_result_is_logged_and_can_be_cleared_and_its_report_waits_again():
    tournament, client, table = running()
    report(table, "second")
    give(client, table, verdict="first-absent")
    decide(open_tables(tournament)[0])
    assert "To confirm" in clear(client, table).text
    assert stored(table) == NO_RESULT
    assert open_tables(tournament) == [table]
    assert list(tournament.log.values_list("act", flat=True)[:3]) == ["cleared", "entered", "entered"]


@pytest.mark.parametrize("system", ["swiss", "round-robin", "knockout", "double-knockout", "lives"])
def test_clearing_takes_back_a_draw_that_nobody_has_played(system):
    tournament, client, _ = running(system, rounds_played=1)
    table = tournament.rounds.first().tables.first()
    assert "takes back the draw of round 2" in client.get(at(tournament, "desk_table", table.pk)).text
    clear(client, table)
    assert open_tables(tournament) == [table]
    decide(table)
    assert rounds.draw_next(tournament_id=tournament.pk).number == 2


def test_clearing_asks_again_if_a_round_was_drawn():
    tournament, client, table = running()
    decide_round(tournament)
    page = client.get(at(tournament, "desk_table", table.pk))
    rounds.draw_next(tournament_id=tournament.pk)
    assert NOT_DONE in submit(client, page, at(tournament, "desk_clear", table.pk)).text
    assert tournament.rounds.count() == 2


@pytest.mark.parametrize("play", [decide, lambda table: report(table, "first")])
def test_what_was_played_since_stands_in_the_way_of_clearing(play):
    tournament, client, later = running(rounds_played=1)
    table = tournament.rounds.first().tables.first()
    page = client.get(at(tournament, "desk_table", table.pk))
    play(later)
    again = submit(client, page, at(tournament, "desk_clear", table.pk))
    assert "table 1 of round 2 has been played since" in again.text
    assert "Clear the result" not in again.text
    assert winner(table) == 0


def test_clearing_the_last_result_reopens_the_tournament():
    tournament = make_tournament("knockout", 2, rounds_played=1)
    clear(logged_in(tournament.organiser), tournament.rounds.get().tables.get())
    assert fresh(tournament).status == "running"
    assert not tournament.entrants.exclude(final_place=None).exists()


def test_after_an_early_finish_nothing_is_cleared_and_an_unused_slip_says_so():
    tournament, client, table = running("lives")
    decide(table)
    [unplayed] = open_tables(tournament)
    assert at(tournament, "desk_finish") in client.get(at(tournament, "desk_cancel")).text
    length.finish_now(tournament_id=tournament.pk, by=tournament.organiser)
    assert "was finished early" in client.get(at(tournament, "desk_table", table.pk)).text
    slip = Client().get(reverse("tournaments:report", args=[unplayed.key]), {"of": tournament.pk})
    assert "This tournament has ended." in slip.text


def test_undoing_a_clearing_brings_back_the_result_and_the_draw():
    tournament, client, _ = running(rounds_played=1)
    before = snapshot_of(tournament)
    clear(client, tournament.rounds.first().tables.first())
    entry = tournament.log.get(act="cleared")
    undo(tournament_id=tournament.pk, by=tournament.organiser, entry_id=entry.pk)
    assert snapshot_of(tournament) == before


def test_an_online_table_whose_awarded_result_is_cleared_plays_a_new_match(make_user):
    tournament = make_tournament("swiss", [make_user() for _ in range(4)], online=True)
    advance(tournament.pk)
    table = open_tables(tournament)[0]
    decide(table)
    clear(logged_in(tournament.organiser), table)
    advance(tournament.pk)
    again = open_tables(tournament)[0]
    assert again == table
    assert again.match_id not in (None, table.match_id)
