"""Escoba played to the result. One side starts on the target, so that each match is a single hand."""

from playwright.sync_api import Locator, expect

from tests.browser.conftest import DESKTOP
from tests.browser.table_page import TablePage, play_to_the_end

LAST_HAND = {"turn": 0, "dealer": 1, "scores": [21, 0]}


def test_a_match_by_touch_never_scrolls(arrange, sit):
    match, users = arrange("escoba", **LAST_HAND)
    tables = [sit(match, user) for user in users]

    def tap_a_move(table):
        table.play_escoba(Locator.tap)
        assert table.overflow() == (0, 0)

    play_to_the_end(tables, tap_a_move)

    for table, headline in zip(tables, ["You win!", f"{users[0]} wins"], strict=True):
        expect(table.result.get_by_role("heading")).to_have_text(headline)
        assert table.overflow() == (0, 0)
    counts = tables[0].sheet.get_by_role("row", name="Cards").get_by_role("cell").all_inner_texts()
    assert sum(int(count.split()[0]) for count in counts) == 40


def test_a_match_by_keyboard_alone(arrange, sit):
    hands = [["2c", "5o"], ["3o", "3c"]]
    match, users = arrange("escoba", **LAST_HAND, table=["4c", "1e", "12b", "5b"], hands=hands, stock=[])
    ana, luis = (sit(match, user, **DESKTOP) for user in users)

    def keys(table, *names, reach):
        for name in names:
            table.page.keyboard.press(name)
        expect(table.button(reach)).to_be_focused()

    def tab_to_the_hand(table):
        expect(table.hand.first).to_be_enabled()
        for _ in range(12):
            table.page.keyboard.press("Tab")
            if table.hand.first.evaluate("card => card === document.activeElement"):
                return

    tab_to_the_hand(ana)
    keys(ana, "ArrowRight", "Space", "ArrowUp", reach="4 of cups")
    keys(ana, "Space", "ArrowRight", "Space", "End", "Space", reach="5 of clubs")
    keys(ana, "Tab", reach="5 of coins")
    keys(ana, "Tab", reach="Capture")
    ana.page.keyboard.press("Enter")

    tab_to_the_hand(luis)
    keys(luis, "Enter", "ArrowDown", reach="Leave on the table")
    luis.page.keyboard.press("Enter")

    # From now on each turn brings the focus back to the hand.
    for table, card, move in (
        (ana, "2 of cups", "Capture: escoba!"),
        (luis, "3 of cups", "Leave on the table"),
    ):
        keys(table, reach=card)
        keys(table, "Enter", "ArrowDown", reach=move)
        table.page.keyboard.press("Enter")

    expect(ana.result).to_be_focused()
    expect(ana.announcements.last).to_have_text("You win!")


def test_four_browsers_play_a_pairs_match(arrange, sit):
    match, users = arrange("escoba", {"seats": 4, "teams": True}, **LAST_HAND | {"dealer": 3}, stock=[])
    tables = [sit(match, user, **(DESKTOP if seat == 3 else {})) for seat, user in enumerate(users)]
    for seat, table in enumerate(tables):
        expect(table.page.locator(".seat", has_text="partner")).to_contain_text(str(users[(seat + 2) % 4]))
        expect(table.page.locator(".seat", has_text="dealer")).to_contain_text(str(users[3]))
    # Play goes anticlockwise: the next player is on the right, and the partner opposite.
    right, top, left, own = (tables[3].seat(seat).bounding_box() for seat in range(4))
    assert left["x"] + left["width"] < top["x"] < right["x"] - top["width"]
    assert top["y"] < left["y"] == right["y"] < own["y"]

    play_to_the_end(tables, TablePage.play_escoba)

    for table, headline in zip(tables, ["You win!", f"{users[0]} and {users[2]} win"] * 2, strict=True):
        expect(table.result.get_by_role("heading")).to_have_text(headline)
