"""Announcements: where they show, who is told, and that a removed one is gone from everywhere."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from accounts.notifications.wording import listing
from accounts.personal_data import delete_account, export
from tests.tournaments.building import add_entrant, make_tournament
from tests.tournaments.desk.pages import at, logged_in, press
from tournaments.desk import announcements, organisers

pytestmark = pytest.mark.django_db


def announce(tournament, text, by=None):
    return press(logged_in(by or tournament.organiser), at(tournament, "desk_announcements"), text=text)


def told(user):
    return [each["text"] for each in listing(user.pk) if each["kind"] == "announcement"]


def test_it_reaches_the_page_the_screen_and_those_still_on_the_list_as_text(client, make_user):
    organiser, ana, waiting, gone = (make_user() for _ in range(4))
    tournament = make_tournament(entrants=[organiser, ana, "No account"], organiser=organiser)
    add_entrant(tournament, waiting, status="waiting")
    add_entrant(tournament, gone, status="withdrawn")
    client.get(at(tournament, "page"))
    announce(tournament, "Cena a las diez")
    announce(tournament, " 100% <b>hoy</b>\r\n\r\nen el bar ")

    page, screen = (client.get(at(tournament, name)).text for name in ("page", "screen"))
    assert page.index("100% &lt;b&gt;hoy&lt;/b&gt;<br>en el bar") < page.index("Cena a las diez")
    assert "100% &lt;b&gt;hoy" in screen
    assert "Cena" not in screen
    assert (
        told(ana)
        == told(waiting)
        == [
            "Announcement from “Copa del bar”: 100% <b>hoy</b> en el bar",
            "Announcement from “Copa del bar”: Cena a las diez",
        ]
    )
    assert told(gone) == told(organiser) == []


def test_sent_twice_it_is_one_and_removed_it_leaves_no_trace(client, make_user):
    tournament = make_tournament(entrants=[ana := make_user(), "B"])
    for text in ("Se queda", "Un error", "Un error"):
        announce(tournament, text)
    assert len(told(ana)) == 2
    removal = at(tournament, "desk_remove_announcement", tournament.announcements.first().pk)
    for _ in range(2):
        assert logged_in(tournament.organiser).post(removal, follow=True).status_code == 200
    assert told(ana) == ["Announcement from “Copa del bar”: Se queda"]
    for name in ("page", "screen", "log"):
        assert "Un error" not in client.get(at(tournament, name)).text


def test_another_tournaments_cannot_be_removed():
    own, other = make_tournament(), make_tournament()
    announce(other, "Suyo")
    logged_in(own.organiser).post(at(own, "desk_remove_announcement", other.announcements.get().pk))
    assert other.announcements.exists()


def test_each_limit_is_named_and_keeps_what_was_typed(monkeypatch):
    tournament = make_tournament()
    assert "This field is required" in announce(tournament, " \r\n ").text
    assert "at most 300 characters" in announce(tournament, "x" * 301).text
    assert "was posted" in announce(tournament, "x" * 150 + "\r\n" + "y" * 149).text
    for number in range(9):
        announcements.post(tournament_id=tournament.pk, by=tournament.organiser, text=str(number))
    refused = announce(tournament, "Uno más").text
    assert "at most 10 announcements an hour" in refused
    assert "Uno más</textarea>" in refused
    monkeypatch.setattr(announcements, "MAX_STANDING", 10)
    assert "Remove an old one first" in announce(tournament, "Uno más").text
    assert tournament.announcements.count() == 10


def test_they_are_in_their_authors_data_and_go_with_the_account(client, make_user):
    tournament, helper = make_tournament(entrants=[ana := make_user(), "B"]), make_user("helper")
    organisers.appoint(tournament_id=tournament.pk, by=tournament.organiser, name="helper")
    announce(tournament, "Llamadme al 600", by=helper)
    assert "Llamadme" in client.get(at(tournament, "page")).text
    assert b"Llamadme" in ZipFile(BytesIO(export(helper))).read("tournament_announcements.json")
    delete_account(helper)
    assert "Llamadme" not in client.get(at(tournament, "page")).text
    assert told(ana) == []
