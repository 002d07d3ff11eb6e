"""A club's own network, where the browser withholds WebCrypto."""

from playwright.sync_api import expect

from games.matches.setup import seating
from tests.browser.table_page import TablePage


def test_play_works_and_the_deal_check_gives_the_command(club_network, visit, make_user):
    user = make_user()
    match = seating.open_table(host=user, game="escoba", options={"seats": 2}, bots=["casual"])

    page = visit(match.get_absolute_url(), user=user)
    table = TablePage(page)
    assert page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
    expect(table.prompt).to_contain_text("Pick a card")
    table.play_escoba()
    expect(table.hand).to_have_count(2)
    table.press("Settings", "Resign", "Yes, resign")
    page.get_by_role("link", name="Check this deal").click()

    expect(page.locator("#verdict")).to_contain_text("this page came over plain HTTP")
    expect(page.get_by_text(f"tapete verify tapete-{match.pk}.json")).to_be_visible()
    expect(page.locator("#findings .pass")).to_contain_text(["The commitment is the one", "Your cut is in"])
