from playwright.sync_api import expect

from games.practice.models import Answer
from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage
from tests.games.practice.puzzle_building import make_puzzle


def test_a_visitor_answers_a_puzzle_and_steps_through_its_line(visit):
    puzzle = make_puzzle()
    page = visit(puzzle.get_absolute_url(), viewport={"width": 360, "height": 560})
    table = TablePage(page)
    table.press("What you know")
    expect(page.get_by_role("dialog")).to_contain_text("By counting")
    check_page(page)
    table.press("Close")
    assert table.overflow() == (0, 0)

    table.play_escoba()
    expect(page.locator("#verdict")).to_be_focused()
    right = Answer.objects.get(puzzle=puzzle).right
    expect(page.locator("#verdict h2")).to_have_text("That's right!" if right else "There was a better move")
    check_page(page)
    for made in (1, 2):
        page.locator("#lines button").first.click()
        expect(table.root).to_have_attribute("data-version", str(len(puzzle.moves) + made))
    page.locator("#lines button").last.click()
    expect(table.root).to_have_attribute("data-version", str(len(puzzle.moves) + 1))

    page.get_by_role("link", name="Next").click()
    expect(page).not_to_have_url(puzzle.get_absolute_url())
