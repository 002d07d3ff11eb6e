"""Two sides agree to play their league match online, and the site does the rest."""

from django.urls import reverse
from playwright.sync_api import expect

from games.matches.play import leaving
from tests.browser.table_page import TablePage
from tests.tournaments.engine.league.sides import Meeting


def test_an_offer_that_is_accepted_seats_both_sides_and_its_result_counts(site, visit, make_user):
    meeting = Meeting([make_user() for _ in range(4)])
    address = reverse("tournaments:fixture", args=[meeting.league.pk, meeting.table.pk])
    home, away = (visit(address, user=side.user) for side in (meeting.home, meeting.away))
    home.get_by_role("button", name="Play online now").click()
    away.get_by_role("button", name="Accept").click()
    for page in (home, away):
        expect(page.get_by_role("heading", level=1)).to_have_text("Matchday 1 · Liga de invierno")

    TablePage(home).hand.first.wait_for()
    leaving.resign(match_id=meeting.state.match.pk, user_id=meeting.home.user.pk)
    home.goto(address)
    expect(home.get_by_role("link", name="Replay")).to_be_visible()
    assert [place for place, _score in meeting.result] == [2, 1]
