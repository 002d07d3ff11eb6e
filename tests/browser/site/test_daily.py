import re

from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage
from tests.conftest import PASSWORD


def test_a_visitor_plays_the_daily_deal_shares_it_and_joins_the_board(visit):
    page = visit("/daily/")
    check_page(page)
    page.get_by_role("button", name="Play today's hand").tap()
    table = TablePage(page)
    for _card in range(18):
        page.locator(".moves button").first.wait_for()
        version = table.version
        table.play_escoba()
        table.wait_for_version(version + 1)
    page.get_by_role("link", name="See the day's results").last.tap()

    page.get_by_role("button", name="Share").tap()
    expect(page.locator("#share-line")).to_have_value(re.compile(r"against the bot · http.*/daily/$"))
    expect(page.locator("[aria-current=true]")).to_have_count(0)
    check_page(page)

    page.get_by_role("link", name="Create yours").tap()
    page.locator("[name=username]").fill("Madrugadora")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.locator("[name=password2]").press("Enter")
    page.wait_for_url("/daily/")
    expect(page.locator("tr[aria-current=true]")).to_contain_text("Madrugadora")
    check_page(page)
