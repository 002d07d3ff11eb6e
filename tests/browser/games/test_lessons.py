"""The guided games on the smallest phone, by what their notes say to press."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage

SMALL = {"width": 360, "height": 560}
NEXT, CONFIRM = "#next", ".moves .brass"


def card(name, place=".own-hand"):
    return f'{place} button[aria-label^="{name}"]'


def stack(rank, times):
    return [f'.rank-stack[data-key="{rank}"]'] * times


PRESSES = {
    "escoba": [
        [card("4 de oros"), CONFIRM],
        [card("5 de bastos"), CONFIRM],
        [card("sota"), card("7 de oros", ".felt"), CONFIRM],
        [card("3 de oros"), CONFIRM],
        [card("caballo"), CONFIRM],
        [NEXT],
        [card("7 de copas"), CONFIRM],
        [NEXT],
        [NEXT],
    ],
    "mentiroso": [
        [NEXT],
        [*stack(5, 3), CONFIRM],
        [NEXT],
        ['.moves [data-key="challenge"]'],
        [*stack(12, 2), '.rank-picker button:text-is("6")', CONFIRM],
        [NEXT],
        [*stack(1, 1), CONFIRM],
        [CONFIRM],
        [*stack(2, 2), *stack(1, 1), CONFIRM],
        [*stack(7, 3), CONFIRM],
    ],
}


@pytest.mark.parametrize("game", PRESSES)
def test_a_newcomer_goes_from_the_lobby_through_a_lesson_to_a_real_match(visit, game):
    page = visit(locale="es", viewport=SMALL)
    page.locator(f'a[href="/practice/learn/{game}/"]').first.tap()
    table = TablePage(page)
    for number, presses in enumerate([*PRESSES[game], ["#finish"]], start=1):
        expect(page.locator("#step-title")).to_contain_text(f"{number} de ")
        for count, target in enumerate(presses):
            if folder := os.environ.get("TAPETE_TEST_PICTURES"):
                page.screenshot(path=f"{folder}/lesson-{game}-{number:02}-{count}.png")
            assert table.overflow() == (0, 0), f"step {number}"
            if (number, count) == (4, 0) or target == "#finish":
                check_page(page)
            page.locator(target).click()
    page.wait_for_url("/matches/*/")
    expect(page.locator(".own-hand button").first).to_be_visible()


def test_a_wrong_move_is_taken_back_and_the_keyboard_alone_goes_on(visit):
    page = visit("/practice/learn/escoba/#5")
    table, teacher = TablePage(page), page.locator("#teacher[aria-live]")
    page.locator(card("ace of cups")).press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(teacher).to_contain_text("try this first")
    expect(page.locator(card("knight"))).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Enter")

    expect(page.locator(NEXT)).to_be_focused()
    expect(table.announcements.filter(has_text="6 of clubs")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator(card("7 of cups"))).to_be_focused()

    page.reload()
    table.press("Hint", "Capture")
    page.locator(NEXT).dblclick()
    expect(page.locator("#step-title")).to_contain_text("9 of 10")
    table.press("Skip")
    page.wait_for_url("/matches/*/")
