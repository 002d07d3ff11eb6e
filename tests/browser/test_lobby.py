from playwright.sync_api import expect

from games.matches.leaving import resign
from games.matches.models import Match
from games.matches.seating import open_table
from tests.browser.table_page import TablePage


def test_a_visitor_plays_in_one_tap_and_the_lobby_keeps_up(visit, make_user):
    page = visit()
    page.get_by_role("region", name="Escoba", exact=True).get_by_role("button", name="Play a bot now").tap()
    TablePage(page).wait_until_drawn()
    mine = Match.objects.get(pk=page.url.split("/")[-2])
    page.goto("/")
    expect(page.get_by_role("link", name="Return")).to_have_attribute("href", mine.get_absolute_url())

    first = open_table(host=make_user(), game="escoba")
    seat = page.locator(f"#go-{first.pk}")
    seat.focus()
    resign(match_id=mine.pk, user_id=mine.host_id)
    expect(page.get_by_role("link", name="Return")).to_be_hidden()
    expect(seat).to_be_focused()
    seat.tap()
    page.wait_for_url(first.get_absolute_url())
    assert first.seats.filter(user=mine.host).exists()
