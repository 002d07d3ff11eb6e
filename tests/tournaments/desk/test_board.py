import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from common.qr import qr_svg
from tests.tournaments.building import (
    add_entrant,
    decide_round,
    fresh,
    make_tournament,
    open_tables,
    raise_revision,
)
from tests.tournaments.desk.pages import at, form_on, logged_in, press
from tournaments.engine import log

pytestmark = pytest.mark.django_db

PAPERS = ("desk_by_table", "desk_by_name", "desk_slips")


def test_the_desk_leads_from_a_draft_to_the_end():
    tournament = make_tournament("knockout", 0, status="draft", starts_at="2099-01-01T10:00Z")
    client = logged_in(tournament.organiser)

    def offers(step, route=None):
        page = client.get(at(tournament, "desk"))
        assert page.context["step"] == step
        if route:
            client.post(at(tournament, route), form_on(page, at(tournament, route)))

    offers("publish", "publish")
    offers("add-entrants")
    for name in "ABCD":
        add_entrant(tournament, name)
    raise_revision(tournament)
    offers("start", "desk_start")
    offers("draw", "desk_draw")
    offers("enter-results", "desk_pause")
    offers("resume", "desk_resume")
    decide_round(tournament)
    offers("draw", "desk_draw")
    decide_round(tournament)
    offers("finish", "desk_draw")
    offers("nothing")
    assert fresh(tournament).status == "finished"


def test_an_online_tournament_asks_nothing_of_its_organiser():
    tournament = make_tournament(online=True)
    assert "It runs by itself" in logged_in(tournament.organiser).get(at(tournament, "desk")).text


@pytest.mark.parametrize(("asked", "shown"), [("1", 1), ("9", 2), ("x", 2)])
def test_an_earlier_round_can_be_opened(asked, shown):
    tournament = make_tournament(rounds_played=1)
    page = logged_in(tournament.organiser).get(at(tournament, "desk"), {"round": asked})
    assert page.context["shown"].number == shown


def test_a_bigger_field_costs_no_more_queries():
    def queries(entrants):
        tournament = make_tournament("lives", entrants, rounds_played=1)
        client = logged_in(tournament.organiser)
        with CaptureQueriesContext(connection) as made:
            for url in (at(tournament, "desk"), *(at(tournament, paper, 1) for paper in PAPERS)):
                assert client.get(url).status_code == 200
        return len(made)

    assert queries(21) <= queries(5)


def test_pairings_by_name_ignore_case_and_accents_and_include_the_bye():
    tournament = make_tournament("swiss", ["Zoe", "Álvaro", "berta"], started=True)
    page = logged_in(tournament.organiser).get(at(tournament, "desk_by_name", 1))
    assert [str(entrant) for entrant, _ in page.context["rows"]] == ["Álvaro", "berta", "Zoe"]
    assert page.text.count("Sits this round out") == 1


def test_each_slip_has_its_own_tables_code():
    tournament = make_tournament(started=True)
    page = logged_in(tournament.organiser).get(at(tournament, "desk_slips", 1))
    for slip, table in zip(page.text.split('class="slip"')[1:], open_tables(tournament), strict=True):
        link = "http://testserver" + reverse("tournaments:report", args=[table.key]) + f"?of={tournament.pk}"
        assert qr_svg(link, label="QR code for sending this table's result") in slip


def test_slips_printed_on_the_server_itself_have_codes_that_a_phone_can_open_or_none(settings):
    tournament = make_tournament(started=True)
    client, slips = logged_in(tournament.organiser), at(tournament, "desk_slips", 1)
    page = client.get(slips, headers={"Host": "127.0.0.1:8000"}).text
    assert "These slips have no QR codes" in page
    assert "slip-code" not in page

    settings.LISTENING_URL = "http://192.0.2.7:8000"
    link = settings.LISTENING_URL + reverse("tournaments:report", args=[open_tables(tournament)[0].key])
    link += f"?of={tournament.pk}"
    page = client.get(slips, headers={"Host": "127.0.0.1:8000"}).text
    assert qr_svg(link, label="QR code for sending this table's result") in page


def test_names_stay_text():
    tournament = make_tournament("swiss", ["<i>A", "<i>B", "<i>C"], started=True, name="<i>Copa")
    client, table = logged_in(tournament.organiser), open_tables(tournament)[0]
    urls = [at(tournament, name) for name in ("desk", "desk_field", "desk_cancel")]
    urls += [at(tournament, paper, 1) for paper in PAPERS] + [at(tournament, "desk_table", table.pk)]
    for url in urls:
        text = client.get(url).text
        assert "&lt;i&gt;" in text
        assert "<i>" not in text, url


@pytest.mark.parametrize(("how", "status"), [("withdraw", "withdrawn"), ("disqualify", "disqualified")])
def test_taking_an_entrant_out(how, status):
    tournament = make_tournament(started=True)
    entrant = tournament.entrants.first()
    press(logged_in(tournament.organiser), at(tournament, "desk_remove", entrant.pk), how=how)
    assert tournament.entrants.get(pk=entrant.pk).status == status


def test_choosing_co_organisers(make_user):
    tournament = make_tournament()
    client, url = logged_in(tournament.organiser), at(tournament, "desk_organisers")
    helper, guest = make_user("José"), make_user(is_guest=True)
    client.post(url, {"name": " jose "})
    assert log.wording(tournament.log.first()) == "José became a co-organiser."
    assert "already organises" in client.post(url, {"name": "José"}).text
    for name in ("nobody", guest.username):
        assert "no registered player" in client.post(url, {"name": name}).text
    assert client.post(url, {"dismiss": "x"}).status_code == 400
    assert list(tournament.co_organisers.all()) == [helper]
