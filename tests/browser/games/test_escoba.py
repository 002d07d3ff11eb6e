import pytest
from playwright.sync_api import expect

from games.rules.escoba.captures import PACK, VALUE
from tests.browser.page_checks import check_page

SEVERAL = {"turn": 0, "table": ["4c", "1e", "12b", "5b"], "hands": [["5o", "2c", "7e"], ["3o", "3c", "3e"]]}


def test_choosing_between_several_captures(arrange, sit):
    match, [ana, _] = arrange("escoba", **SEVERAL, piles=[[], []])
    table = sit(match, ana)

    table.button("5 of coins").tap()
    expect(table.felt.locator(".lit")).to_have_count(4)
    table.button("4 of cups").tap()
    expect(table.prompt).to_contain_text("5 + 4 = 9, 6 more to go")
    expect(table.button("king of clubs")).to_be_disabled()
    expect(table.button("Capture")).to_be_disabled()
    table.press("ace of swords", "5 of clubs")
    expect(table.prompt).to_contain_text("5 + 4 + 1 + 5 = 15")
    table.button("Capture").dblclick()

    expect(table.felt.get_by_role("button")).to_have_count(1)
    expect(table.button("king of clubs")).to_be_visible()
    expect(table.seat(0)).to_contain_text("4 taken")
    expect(table.page.locator("#error")).to_be_empty()


def test_a_sweep_is_announced_and_a_card_left_on_the_empty_table_is_not(arrange, sit):
    match, users = arrange("escoba", **SEVERAL | {"table": ["12b"], "escobas": [0, 0]})
    ana, luis = (sit(match, user) for user in users)

    ana.press("5 of coins", "Capture: escoba!")
    luis.press("3 of coins", "Leave on the table")

    plays = ana.page.locator(".last-plays li")
    expect(plays.last.get_by_role("img", name="3 of coins")).to_be_visible()
    expect(plays.first).to_contain_text("Escoba!")
    expect(plays.first.get_by_role("img", name="king of clubs")).to_have_text("10")
    expect(plays.first.get_by_role("img", name="5 of coins")).to_have_text("")
    expect(plays.last).not_to_contain_text("Escoba!")
    expect(luis.seat(0).get_by_role("img", name="1 escoba")).to_be_visible()
    expect(luis.announcements).to_have_text(
        [
            f"{users[0]} plays 5 of coins and takes king of clubs. Escoba!",
            "Your turn",
            f"{users[1]} leaves 3 of coins on the table.",
        ]
    )


def test_the_largest_table_fits_a_phone(arrange, sit):
    even = [card for card in PACK if VALUE[card] % 2 == 0]
    hands = [["1o", "1c", "1e"], ["3o", "3c", "3e"], ["5o", "5c", "5e"], ["7o", "7c", "7e"]]
    match, users = arrange("escoba", {"seats": 4, "teams": True}, turn=0, table=even, hands=hands)
    table = sit(match, users[0])

    expect(table.seat(2)).to_contain_text("partner")
    table.press("ace of coins", "king of cups", "2 of clubs", "2 of coins")
    assert table.overflow() == (0, 0)
    assert table.felt.get_by_role("button").first.bounding_box()["width"] >= 38
    check_page(table.page)
    table.press("Capture")
    expect(table.felt.get_by_role("button")).to_have_count(17)


def test_the_score_sheet_shows_ties_and_blocks_no_move(arrange, sit):
    mine = [card for card in PACK if card[-1] in "oc" and card != "12o"]
    theirs = [card for card in PACK if card[-1] in "eb"]
    match, users = arrange(
        "escoba",
        {"scoring": "prime_and_sevens"},
        turn=0,
        dealer=0,
        hands=[["12o"], []],
        table=[],
        stock=[],
        piles=[mine, theirs],
        escobas=[0, 2],
        last_taker=0,
    )
    # The deal passes to seat 1, so seat 0 leads the next hand.
    table = sit(match, users[0])
    table.press("king of coins", "Leave on the table")

    def row(name):
        return table.sheet.get_by_role("row", name=name)

    expect(row("Cards tied").get_by_role("cell")).to_have_text(["20", "20"])
    expect(row("Sevens tied").get_by_role("cell")).to_have_text(["2", "2"])
    expect(row("Seven of coins").get_by_role("cell")).to_have_text(["yes +1", "–"])  # noqa: RUF001
    expect(row("Prime nobody").get_by_role("cell")).to_have_text(["lacks a suit"] * 2)
    expect(row("Points").get_by_role("cell")).to_have_text(["2", "2"])
    assert table.overflow() == (0, 0)
    check_page(table.page)

    table.play_escoba()
    expect(table.sheet).to_be_hidden()
    assert table.button("Last hand").bounding_box()["height"] >= 44
    table.press("Last hand")
    expect(table.sheet.get_by_role("button", name="Close")).to_be_focused()


def test_the_score_sheet_shows_both_primes(arrange, sit):
    piles = [["7o", "7c", "7e", "12b"], ["7b", "6o", "6c", "6e"]]
    position = {"turn": 0, "hands": [["2o"], []], "table": [], "stock": [], "piles": piles, "last_taker": 0}
    match, users = arrange("escoba", {"scoring": "prime_points"}, **position)
    table = sit(match, users[0])
    table.press("2 of coins", "Leave on the table")

    mine, theirs = (table.sheet.get_by_role("row", name="Prime").get_by_role("cell").nth(n) for n in (0, 1))
    expect(mine).to_have_accessible_name("7 of coins 7 of cups 7 of swords king of clubs 73")
    expect(theirs).to_have_accessible_name("6 of coins 6 of cups 6 of swords 7 of clubs 75 +1")


def test_the_score_sheet_shows_the_bonuses_that_were_won(arrange, sit):
    theirs = ["1c", "2e", "3b", "4c"]
    piles = [[card for card in PACK if card not in (*theirs, "12b")], theirs]
    position = {"turn": 0, "hands": [["12b"], []], "table": [], "stock": [], "piles": piles, "last_taker": 0}
    match, users = arrange("escoba", {"scoring": "prime_and_sevens", "bonuses": True}, **position)
    table = sit(match, users[0])
    table.press("king of clubs", "Leave on the table", "Details")

    rows = {"31+ cards": "yes +2", "All 10 coins": "yes +1", "All 4 sevens": "yes +1", "Points": "9"}
    for name, won in rows.items():
        expect(table.sheet.get_by_role("row", name=name).get_by_role("cell").first).to_have_text(won)
    assert table.overflow() == (0, 0)

    table.page.set_viewport_size({"width": 1280, "height": 720})
    assert table.sheet.evaluate("sheet => sheet.scrollHeight - sheet.clientHeight") == 0


@pytest.mark.parametrize(("seats", "lead"), [(4, 0), (3, 21)], ids=["sheet of four", "result of three"])
def test_the_fullest_score_sheets_fit_a_phone(arrange, sit, seats, lead):
    by_suit = sorted(set(PACK) - {"12o", "4c"}, key=lambda card: (card[-1], card))
    match, users = arrange(
        "escoba",
        {"seats": seats, "scoring": "prime_and_sevens"},
        turn=0,
        hands=[["12o"]] + [[]] * (seats - 1),
        table=["4c"],
        stock=[],
        piles=[by_suit[side::seats] for side in range(seats)],
        last_taker=0,
        scores=[lead] + [0] * (seats - 1),
    )
    for seat, user in enumerate(users):
        user.username = f"u0b8d0b8d{seats}{seat}"  # wide enough to wrap on a far seat
        user.save(update_fields=["username"])
    table = sit(match, users[0], locale="es")
    table.play_escoba()

    expect(table.sheet.locator("table .playing-card")).to_have_count(4 * seats)
    expect(table.result).to_have_count(1 if lead else 0)
    if not lead:
        table.press("Detalles")
    assert table.sheet.evaluate("sheet => sheet.scrollHeight - sheet.clientHeight") == 0
    assert table.overflow() == (0, 0)
