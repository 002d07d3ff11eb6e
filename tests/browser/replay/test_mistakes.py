"""A mistake from a real match: reviewed, retried, played on from, and met again as a puzzle."""

from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage
from tests.mistakes import with_a_missed_escoba


def play(table, move):
    table.root.locator(f'.own-hand [data-key="{move["card"]}"]').click()
    for card in move["capture"]:
        lying = table.felt.locator(f'.playing-card[data-key="{card}"]')
        if lying.get_attribute("aria-pressed") != "true":
            lying.click()
    table.action("play").click()


def test_a_mistake_is_retried_in_its_review_and_comes_back_as_a_puzzle(visit, make_user):
    ana = make_user()
    match, sweep, blunder = with_a_missed_escoba(ana, make_user())

    page = visit(f"/matches/{match.pk}/replay/", user=ana)
    table, verdict = TablePage(page), page.locator("#verdict")
    table.press("Review the match")
    page.get_by_role("link", name="Try it again").click(timeout=90_000)
    play(table, blunder)
    expect(page.locator("#task")).to_contain_text("That is what was played in the match.")
    expect(verdict).to_be_hidden()
    check_page(page)
    play(table, sweep)
    expect(verdict).to_contain_text("That's right!")
    expect(verdict).to_be_in_viewport(ratio=1)
    verdict.get_by_role("button", name="Best move").click()
    expect(table.hand).to_have_count(2)
    check_page(page)

    table.press("Play on")
    table.wait_for_version(2)
    table.play_escoba()
    table.wait_for_version(4)
    table.press("Back to the answer")
    verdict.get_by_role("link", name="Done").click()
    expect(page.get_by_role("link", name="Learn from your mistakes")).to_be_visible()

    page.goto("/practice/puzzles/escoba/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Your own mistake")
    play(table, sweep)
    expect(verdict).to_contain_text("It comes back in 1 day.")

    page.goto(f"/@{ana.username}/")
    expect(page.get_by_role("region", name="Accuracy at Escoba")).to_contain_text("Passing up an escoba")
    check_page(page)
