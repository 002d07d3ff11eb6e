import pytest

from common.qr import qr_svg
from tests.tournaments.building import make_tournament
from tests.tournaments.desk.pages import at, logged_in

pytestmark = pytest.mark.django_db


def code_of(path, site="http://testserver"):
    return qr_svg(site + path, label="QR code of the link")


def test_it_says_what_when_and_where_as_text(client):
    terms = {"venue": "<i>Bar Sol", "fee": "<i>5 €", "prizes": "<i>Un jamón\nUn queso", "name": "<i>Copa"}
    tournament = make_tournament(starts_at="2099-01-09T20:30Z", time_zone="Europe/Madrid", **terms)
    page = client.get(at(tournament, "poster")).text
    for words in ("Friday 9 January 2099, 21:30", "Bar Sol", "5 €", "Un jamón · Un queso", "code to enter"):
        assert words in page
    assert code_of(tournament.get_absolute_url()) in page
    assert "<i>" not in page


def test_a_near_date_needs_no_year(client):
    tournament = make_tournament(time_zone="UTC")
    start = tournament.starts_at
    assert f"{start:%A} {start.day} {start:%B, %H:%M}" in client.get(at(tournament, "poster")).text


def test_only_an_organisers_poster_invites_to_a_private_event(client):
    tournament = make_tournament(private=True)
    own = logged_in(tournament.organiser).get(at(tournament, "poster")).text
    assert code_of(at(tournament, "invitation", tournament.invitation)) in own
    assert "whoever scans this poster can enter" in own
    others = client.get(at(tournament, "poster")).text
    assert code_of(tournament.get_absolute_url()) in others
    assert tournament.invitation not in others
    assert "code to enter" not in others


def test_once_entries_close_it_leads_to_the_page():
    tournament = make_tournament(private=True, started=True)
    page = logged_in(tournament.organiser).get(at(tournament, "poster")).text
    assert code_of(tournament.get_absolute_url()) in page
    assert "Follow it on your phone" in page


def test_printed_on_the_server_itself_it_has_a_code_that_a_phone_can_open_or_none(client, settings):
    tournament = make_tournament()
    page = client.get(at(tournament, "poster"), headers={"Host": "127.0.0.1:8000"}).text
    assert "This poster has no QR code" in page
    assert 'class="qr"' not in page

    settings.LISTENING_URL = "http://192.0.2.7:8000"
    page = client.get(at(tournament, "poster"), headers={"Host": "127.0.0.1:8000"}).text
    assert code_of(tournament.get_absolute_url(), settings.LISTENING_URL) in page
