import pytest
from django.test import Client
from django.urls import reverse

from tests.tournaments.building import make_tournament, open_tables
from tests.tournaments.desk.pages import at, give, logged_in, stored
from tournaments.desk.reports import MAX_SENDERS
from tournaments.engine import control
from tournaments.templatetags.tournament_desk import seen_reports

pytestmark = pytest.mark.django_db

NO_RESULT = [(None, None, False)] * 2


@pytest.fixture
def tournament():
    return make_tournament(started=True)


@pytest.fixture
def table(tournament):
    return open_tables(tournament)[0]


def send(table, verdict, phone=None, **scores):
    url = reverse("tournaments:report", args=[table.key])
    return (phone or Client()).post(url, {"verdict": verdict, **scores}, follow=True)


def confirm(table, version):
    tournament = table.round.tournament
    url = at(tournament, "desk_confirm", table.pk)
    return logged_in(tournament.organiser).post(
        url, {"version": version.id, "seen": seen_reports([version])}, follow=True
    )


def test_a_report_needs_no_account_and_counts_only_once_confirmed(table):
    [version] = send(table, "second", score0=9, score1=21).context["versions"]
    assert stored(table) == NO_RESULT
    confirm(table, version)
    assert stored(table) == [(2, 9, False), (1, 21, False)]
    assert "takes no more results" in send(table, "first").text
    assert table.reports.count() == 1


def test_conflicting_reports_are_all_shown(tournament, table):
    for verdict in ("first", "second", "second"):
        send(table, verdict)
    page = logged_in(tournament.organiser).get(at(tournament, "desk"))
    assert "The reports disagree" in page.text
    told = [(each.outcome.places, each.senders) for each in page.context["reported"][0][1]]
    assert told == [((2, 1), 2), ((1, 2), 1)]


def test_a_report_that_was_replaced_cannot_be_confirmed(table):
    phone = Client()
    [old] = send(table, "first", phone).context["versions"]
    [new] = send(table, "second", phone).context["versions"]
    assert new != old
    assert "A report has come in: Win for Player 3." in confirm(table, old).text
    assert stored(table) == NO_RESULT


def test_confirming_does_not_overwrite_another_organisers_result(tournament, table):
    [version] = send(table, "second").context["versions"]
    give(logged_in(tournament.organiser), table, verdict="first")
    assert "no longer waiting" in confirm(table, version).text
    assert stored(table)[0][0] == 1


def test_one_tables_limit_leaves_the_others_alone(tournament, table):
    phone = Client()
    assert [send(table, "first", phone).status_code for _ in range(21)] == [200] * 20 + [429]
    assert send(open_tables(tournament)[1], "first", phone).status_code == 200


def test_a_table_keeps_only_so_many_reports(table):
    for _ in range(MAX_SENDERS):
        send(table, "first")
    assert "phones already" in send(table, "second").text
    assert table.reports.count() == MAX_SENDERS


def test_a_cancelled_tournament_and_a_wrong_key_take_nothing(tournament, table):
    control.cancel(tournament_id=tournament.pk, by=tournament.organiser)
    assert "takes no more results" in send(table, "first").text
    assert not table.reports.exists()
    table.key = "wrong"
    assert send(table, "first").status_code == 404
