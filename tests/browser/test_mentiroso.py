import pytest
from playwright.sync_api import expect

from games.rules.cards import pack
from tests.browser.page_checks import check_page

THUMB = 44
NEXT_KEY = """button => {
    if (button === document.activeElement) return "Enter";
    return button.closest("[role=group], .moves").contains(document.activeElement) ? "ArrowRight" : "Tab";
}"""


def by_touch(table, name):
    table.button(name).tap()


def by_keyboard(table, name):
    """Tab to a button's group, go along that with an arrow, and press Enter."""
    wanted = table.button(name)
    expect(wanted).to_be_enabled()
    for _ in range(40):
        key = wanted.evaluate(NEXT_KEY)
        table.page.keyboard.press(key)
        if key == "Enter":
            return
    pytest.fail(f"The keys never reach {name}")


@pytest.mark.parametrize("press", [by_touch, by_keyboard])
def test_a_match_is_played_to_the_end_through_every_kind_of_decision(arrange, sit, press):
    hands = [["3o", "3c", "3e", "5o", "7o"], ["3b", "7c", "7e", "12o"]]
    match, users = arrange("mentiroso", turn=0, hands=hands)
    ana, luis = (sit(match, user) for user in users)
    turns = [
        (ana, "fives: you hold 1", "sevens", "Play “one seven”"),
        (luis, "threes: you hold 1", "Play “one seven”"),
        (ana, "threes: you hold 3", "Play “one seven”"),
        (luis, "Liar!"),
        (ana, "Discard 1 quartet"),
        (luis, "sevens: you hold 2", "sevens: 1 of 2 picked", "Play “two sevens”"),
        (ana, "sevens: you hold 1", "Play “one seven”"),
        (luis, "kings: you hold 1", "Play “one seven”"),  # last cards, but a lie
        (ana, "fives: you hold 1", "Play “one five”"),
    ]

    for version, (table, *names) in enumerate(turns, start=ana.version):
        table.wait_for_version(version)
        assert table.overflow() == (0, 0)
        for name in names:
            press(table, name)

    expect(ana.result).to_contain_text("You win!")
    expect(luis.sheet).to_contain_text("the last cards were true")
    expect(luis.sheet.get_by_role("img", name="5 of coins")).to_be_visible()


def test_the_quartet_choice_survives_a_reload_and_takes_a_rank_out_of_play(arrange, sit):
    hands = [["3o", "3c", "3e", "5o", "5c", "5e", "5b"], ["1o", "2o"]]
    match, users = arrange("mentiroso", turn=1, hands=hands, pile=[["3b", "7o"]], claim=12, last_player=0)
    ana, luis = (sit(match, user) for user in users)

    expect(luis.felt).to_contain_text("“two kings”")
    expect(luis.felt.get_by_role("img", name="Pile: 2 cards")).to_be_visible()
    luis.press("Liar!")
    expect(luis.felt).to_contain_text("is choosing quartets")
    expect(ana.button("Discard 2 quartets")).to_be_visible()

    ana.page.reload()
    expect(ana.felt).to_contain_text("It was a lie!")
    expect(ana.felt.get_by_role("img", name="7 of coins")).to_be_visible()
    ana.press("fives: you hold 4", "Discard 1 quartet")

    expect(ana.hand).to_have_count(5)
    expect(luis.felt).to_contain_text("Out of play: 3")
    luis.press("aces: you hold 1", "threes, out of play")
    expect(luis.felt).to_contain_text("Careful: no threes are left in play.")
    check_page(luis.page)


def test_a_hand_of_45_cards_fits_a_phone_and_a_thumb(arrange, sit):
    cards = list(pack(48, jokers=True))
    short = [card for card in cards if card.endswith("b")][:7]
    hands = [[card for card in cards if card not in short], short[:2], short[2:4], short[4:6], short[6:]]
    match, users = arrange("mentiroso", {"seats": 5, "pack": 48, "jokers": True}, turn=0, hands=hands)
    table = sit(match, users[0])
    picked = table.page.get_by_role("group", name="Cards to play").get_by_role("button")

    expect(table.hand).to_have_count(45)
    for name in ("aces: you hold 3", "kings: you hold 4", "kings: 1 of 4 picked"):
        by_touch(table, name)
    expect(table.button("twos: you hold 3")).to_be_disabled()
    assert table.overflow() == (0, 0)
    sides = table.root.locator(".rank-stack, .rank-picker button, .tray button").evaluate_all(
        "buttons => buttons.map(button => Math.min(button.offsetWidth, button.offsetHeight))"
    )
    assert len(sides) == 13 + 12 + 3
    assert min(sides) >= THUMB

    by_touch(table, "kings: 2 of 4 picked")
    expect(picked).to_have_count(1)
    picked.tap()
    expect(table.hand).to_have_count(45)
    by_touch(table, "jokers: you hold 4")
    expect(table.action("play")).to_be_disabled()
    table.press("eights", "Play “one eight”")
    expect(table.seat(0)).to_contain_text("44 cards")


def test_a_double_click_does_not_answer_the_next_question_too(arrange, sit):
    position = {
        "turn": 0,
        "hands": [["3o", "3c", "3e"], ["1o"]],
        "pile": [["3b"]],
        "claim": 3,
        "last_player": 1,
    }
    match, [ana, _] = arrange("mentiroso", **position)
    table = sit(match, ana)

    table.press("Liar!")
    table.button("Keep all").hover()
    table.page.mouse.down(click_count=2)
    table.page.mouse.up(click_count=2)
    table.press("Discard 1 quartet")

    expect(table.result).to_contain_text("You win!")
