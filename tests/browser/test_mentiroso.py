from playwright.sync_api import expect

from games.rules.cards import pack


def test_a_lie_is_revealed_and_the_quartet_choice_survives_a_reload(arrange, sit):
    hands = [["3o", "3c", "3e", "3b", "5o", "5c", "5e", "5b", "7o"], ["1o", "2o"]]
    match, users = arrange("mentiroso", turn=0, hands=hands)
    ana, luis = (sit(match, user) for user in users)

    ana.press("3 of coins", "7 of coins", "kings", "Play “two kings”")
    expect(luis.felt).to_contain_text("“two kings”")
    luis.press("Liar!")
    expect(luis.felt).to_contain_text("It was a lie!")
    expect(luis.felt.get_by_role("img", name="7 of coins")).to_be_visible()
    expect(ana.button("Discard 2 quartets")).to_be_visible()

    ana.page.reload()
    expect(ana.felt).to_contain_text("It was a lie!")
    ana.press("5 of cups", "Discard 1 quartet")

    expect(ana.hand).to_have_count(5)
    expect(luis.felt).to_contain_text("Out of play: 3")
    luis.press("ace of coins", "threes")
    expect(luis.prompt).to_contain_text("that rank is out of play")


def test_a_hand_of_45_cards_fits_a_phone(arrange, sit):
    cards = list(pack(48, jokers=True))
    short = [card for card in cards if card.endswith("b")][:7]
    hands = [[card for card in cards if card not in short], short[:2], short[2:4], short[4:6], short[6:]]
    match, users = arrange("mentiroso", {"seats": 5, "pack": 48, "jokers": True}, turn=0, hands=hands)
    table = sit(match, users[0])

    expect(table.hand).to_have_count(45)
    table.press("ace of coins", "9 of cups", "king of swords")
    expect(table.button("2 of cups")).to_be_disabled()
    assert table.overflow() == (0, 0)
    table.press("eights", "Play “three eights”")
    expect(table.hand).to_have_count(42)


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
