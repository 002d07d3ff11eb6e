"""Each act goes ahead on what its page showed, and asks again if that has changed."""

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from tests.tournaments.building import add_entrant, decide_round, fresh, make_tournament, open_tables
from tests.tournaments.desk.evening import NO_RESULT, NOT_DONE, decide, report, running, winner
from tests.tournaments.desk.pages import at, give, logged_in, stored, submit
from tournaments.desk.undo.undoing import undo
from tournaments.engine import control, corrections, results, rounds, start
from tournaments.engine.reseating import swap
from tournaments.models import ResultReport

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("from_the_desk", [True, False])
def test_confirm_shows_a_contrary_report_that_came_meanwhile(from_the_desk):
    tournament, client, table = running()
    [version] = report(table, "first").context["versions"]
    page = client.get(at(tournament, "desk") if from_the_desk else at(tournament, "desk_table", table.pk))
    report(table, "second")
    confirm = at(tournament, "desk_confirm", table.pk)
    again = submit(client, page, confirm, version=version.id)
    assert "A report has come in: Win for Player 3." in again.text
    assert stored(table) == NO_RESULT
    submit(client, again, confirm, version=version.id)
    assert winner(table) == 0
    assert "had reported: Win for Player 3" in client.get(at(tournament, "desk_table", table.pk)).text


def test_reports_that_agree_are_one_even_if_one_has_no_scores():
    tournament, client, table = running()
    [version] = report(table, "first", score0=21, score1=9).context["versions"]
    page = client.get(at(tournament, "desk"))
    assert "Sent from 2 phones" in report(table, "first").text
    assert "disagree" not in client.get(at(tournament, "desk")).text
    decide(open_tables(tournament)[1])
    submit(client, page, at(tournament, "desk_confirm", table.pk), version=version.id)
    assert stored(table) == [(1, 21, False), (2, 9, False)]


def test_reports_with_different_scores_disagree():
    _, _, table = running()
    report(table, "first", score0=21, score1=9)
    assert "disagree" in report(table, "first", score0=21, score1=19).text


def test_a_result_typed_over_an_unseen_report_asks_again_and_keeps_the_scores():
    tournament, client, table = running()
    page = client.get(at(tournament, "desk_table", table.pk))
    report(table, "second")
    again = submit(client, page, verdict="first", score0=21, score1=17)
    assert "A report has come in: Win for Player 3." in again.text
    assert 'name="score1" value="17"' in again.text
    assert stored(table) == NO_RESULT
    submit(client, again, verdict="first", score0=21, score1=17)
    assert winner(table) == 0


def test_a_report_that_agrees_and_another_tables_result_ask_nothing():
    tournament, client, table = running()
    page = client.get(at(tournament, "desk_table", table.pk))
    report(table, "first")
    decide(open_tables(tournament)[1])
    assert "Table 1 saved." in submit(client, page, verdict="first", score0=21, score1=17).text


def test_start_asks_again_if_the_list_grew():
    tournament = make_tournament()
    client, action = logged_in(tournament.organiser), at(tournament, "desk_start")
    page = client.get(at(tournament, "desk"))
    add_entrant(tournament, "Late")
    assert "There are now 5 entrants." in submit(client, page, action).text
    assert fresh(tournament).status == "open"


@pytest.mark.parametrize("planned", [2, 3])
def test_an_old_draw_button_neither_draws_another_round_nor_finishes(planned):
    tournament, client, _ = running(format_options={"rounds": planned})
    decide_round(tournament)
    page, draw = client.get(at(tournament, "desk")), at(tournament, "desk_draw")
    submit(client, page, draw)
    assert "The latest round drawn is now round 2." in submit(client, page, draw).text
    decide_round(tournament)
    assert NOT_DONE in submit(client, page, draw).text
    assert (tournament.rounds.count(), fresh(tournament).status) == (2, "running")


def test_a_withdrawal_does_not_turn_a_draw_into_a_finish():
    tournament, client, _ = running("knockout")
    decide_round(tournament)
    page = client.get(at(tournament, "desk"))
    control.withdraw(entrant_id=tournament.entrants.first().pk, by=tournament.organiser)
    assert "Player 1: Withdrew." in submit(client, page, at(tournament, "desk_draw")).text
    assert fresh(tournament).status == "running"


def test_nor_does_one_that_comes_while_the_round_is_being_paired():
    tournament, client, _ = running("knockout")
    decide_round(tournament)
    page, leaver = client.get(at(tournament, "desk")), [tournament.entrants.first().pk]

    def withdraw_after_the_first_look(execute, sql, *rest):
        if leaver and sql.startswith("SAVEPOINT"):
            control.withdraw(entrant_id=leaver.pop(), by=tournament.organiser)
        return execute(sql, *rest)

    with connection.execute_wrapper(withdraw_after_the_first_look):
        assert "Player 1: Withdrew." in submit(client, page, at(tournament, "desk_draw")).text
    assert fresh(tournament).status == "running"


def test_finish_asks_again_after_a_correction():
    tournament, client, table = running("knockout", 2)
    decide(table)
    page = client.get(at(tournament, "desk"))
    corrections.correct(table_id=table.pk, by=tournament.organiser, outcome=results.Outcome((2, 1)))
    assert "A result of round 1 has changed." in submit(client, page, at(tournament, "desk_draw")).text
    assert fresh(tournament).status == "running"


def test_cancel_asks_again_if_the_tournament_started():
    tournament = make_tournament()
    client = logged_in(tournament.organiser)
    page = client.get(at(tournament, "desk_cancel"))
    start.start(tournament_id=tournament.pk)
    again = submit(client, page, reason="It is raining")
    assert NOT_DONE in again.text
    assert 'value="It is raining"' in again.text
    rounds.draw_next(tournament_id=tournament.pk)
    decide_round(tournament)
    submit(client, again, reason="It is raining")
    assert (fresh(tournament).status, fresh(tournament).cancel_reason) == ("cancelled", "It is raining")


def test_a_removal_asks_again_if_their_table_reported():
    tournament, client, table = running()
    entrant = table.places.first().entrant
    page = client.get(at(tournament, "desk_remove", entrant.pk))
    report(table, "first")
    assert "A report has come in: Win for Player 1." in submit(client, page, how="withdraw").text
    assert tournament.entrants.get(pk=entrant.pk).status == "entered"


def test_a_correction_names_the_report_that_it_would_lose_and_the_old_slip_explains():
    tournament, client, final = running("knockout", rounds_played=1)
    semi_final = tournament.rounds.first().tables.first()
    preview = give(client, semi_final, verdict="second")
    report(final, "first")
    again = submit(client, preview, agreed="yes")
    assert NOT_DONE in again.text
    assert "Its report would be lost: Win for Player 1" in again.text
    assert winner(semi_final) == 0
    submit(client, again, agreed="yes")
    assert winner(semi_final) == 1
    assert tournament.log.filter(act="annulled").exists()

    slip = Client().get(reverse("tournaments:report", args=[final.key]), {"of": tournament.pk})
    assert "This table was drawn again" in slip.text
    assert at(tournament, "rounds") in slip.text
    assert "What you sent was not saved." in report(final, "first").text
    assert "no longer in the draw" in client.get(at(tournament, "desk_table", final.pk)).text


@pytest.mark.parametrize("how", ["undo", "swap"])
def test_so_does_the_slip_of_a_draw_that_was_undone_or_of_a_swapped_table(how):
    tournament = make_tournament()
    acting = {"tournament_id": tournament.pk, "by": tournament.organiser}
    start.start(**acting)
    first, second = rounds.draw_next(**acting).tables.all()
    if how == "undo":
        undo(**acting, entry_id=tournament.log.first().pk)
        rounds.draw_next(**acting)
    else:
        swap(**acting, one=first.places.first().entrant_id, other=second.places.first().entrant_id)
    assert "This table was drawn again" in report(first, "first").text
    assert not ResultReport.objects.exists()


@pytest.mark.parametrize("how", ["withdraw", "disqualify"])
def test_a_reported_win_outlasts_the_winners_removal(how):
    tournament, client, table = running()
    [version] = report(table, "first").context["versions"]
    page = client.get(at(tournament, "desk_remove", table.places.first().entrant_id))
    assert "Win for Player 1" in page.text
    desk = submit(client, page, how=how)
    submit(client, desk, at(tournament, "desk_confirm", table.pk), version=version.id)
    assert stored(table) == [(1, None, False), (2, None, False)]
