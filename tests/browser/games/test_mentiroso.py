from itertools import count

import pytest
from playwright.sync_api import expect

from games.rules.cards import pack
from tests.browser.page_checks import check_page
from tests.clients import Program
from tests.tables import fresh, make_move

THUMB = 44
DOUBLE_TAP_MS = 500
NEXT_KEY = """button => {
    if (button === document.activeElement) return "Enter";
    return button.closest("[role=group], .moves").contains(document.activeElement) ? "ArrowRight" : "Tab";
}"""
WATCH_THE_STAGE = """root => {
    Object.assign(window, {seen: [], moved: false});
    root.addEventListener("table:cue", (event) => seen.push(`cue ${event.detail.name}`));
    new MutationObserver((changes) => {
        for (const node of changes.flatMap((change) => [...change.addedNodes])) {
            if (!node.parentElement?.closest(".stage")) continue;
            if (node.matches(".showdown")) seen.push(node.firstChild.textContent);
            if (node.matches(".evidence")) seen.push(node.firstChild.ariaLabel);
            if (node.matches(".verdict")) seen.push(node.textContent);
            if (node.matches(".taken")) seen.push("a card flies");
        }
        const frames = root.getAnimations({subtree: true}).flatMap(({effect}) => effect.getKeyframes());
        moved ||= frames.some((frame) => "scale" in frame || "translate" in frame);
    }).observe(root, {childList: true, subtree: true});
}"""
FOLLOW_A_HINT = """async ({state, move}) => {
    const page = document.querySelector("script[src*='live/page']").src;
    const {loadGame, Table} = await import(new URL("../table.js", page));
    const root = document.body.appendChild(document.createElement("div"));
    const played = [];
    const table = new Table(root, await loadGame("mentiroso"), (made) => played.push(made));
    table.render({state, log: [], previousLog: [], since: 0, locked: false});
    table.suggest(move);
    root.querySelector(".suggested").click();
    return played;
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


def answer(socket, version, kind, **move):
    """The opponent is a program, which is much quicker than a second browser."""
    socket.until(lambda state: state["version"] == version)
    socket.send(type="move", version=version, move={"type": kind, **move})


@pytest.mark.parametrize("press", [by_touch, by_keyboard])
def test_a_match_is_played_to_the_end_through_every_kind_of_decision(site, arrange, sit, press):
    hands = [["3o", "3c", "3e", "5o", "7o"], ["3b", "7c", "7e", "12o"]]
    match, [ana, luis] = arrange("mentiroso", turn=0, hands=hands)
    with Program(site, luis).connect(match.pk) as opponent:
        table = sit(match, ana)
        versions = count(match.version)

        def she(*names):
            table.wait_for_version(next(versions))
            assert table.overflow() == (0, 0)
            if len(names) == 1:  # under the finger that made the last move, so it would be a double tap
                table.page.wait_for_timeout(DOUBLE_TAP_MS)
            for name in names:
                press(table, name)

        def he(kind, **move):
            answer(opponent, next(versions), kind, **move)

        she("fives: you hold 1", "sevens", "Play “one seven”")
        he("play", cards=["3b"], claim=7)
        she("threes: you hold 3", "threes: 1 of 3 picked", "Play “two sevens”")
        he("challenge")
        she("Discard 1 quartet")
        he("play", cards=["12o"], claim=7)
        she("Liar!")
        she("fives: you hold 1", "Play “one five”")
        he("play", cards=["7c", "7e", "12o"], claim=5)  # his last cards, but a lie
        she("sevens: you hold 1", "Play “one seven”")

        expect(table.result).to_contain_text("You win!")
    expect(table.sheet.get_by_role("img", name="7 of coins")).to_be_visible()
    heard = table.page.locator(".announcements")
    expect(heard).to_contain_text(f"{luis} says “three fives”. In hand: 0 cards. Pile: 4 cards.")
    expect(heard).to_contain_text(f"{luis} goes out with “three fives”.")
    expect(heard).to_contain_text(f"{ana} wins the hand: the last cards were true.")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_reveal_turns_the_cards_one_by_one_and_keeps_the_lie_for_last(arrange, sit, motion, moves):
    position = {"hands": [["1o"], ["2o"]], "pile": [["4o"], ["3b", "7o", "j1"]], "claim": 7, "last_player": 1}
    match, [ana, luis] = arrange("mentiroso", {"jokers": True}, turn=0, **position)
    table = sit(match, ana, pace="fast", reduced_motion=motion)
    table.root.evaluate(WATCH_THE_STAGE)

    table.press("Liar!")

    expect(table.seat(1)).to_contain_text("5 cards")
    assert table.page.evaluate("seen") == [
        *("cue challenge", "Liar!"),
        *("7 of coins", "joker", "3 of clubs"),
        *("cue lie", "It was a lie!"),
        *["a card flies"] * 4,
        "cue turn",
    ]
    assert table.page.evaluate("moved") is moves
    expect(table.felt).to_contain_text("It was a lie!")
    expect(table.page.locator(".announcements")).to_contain_text(
        f"{ana} doubts “three sevens” from {luis}. Turned up: 3 of clubs, 7 of coins, and joker. "
        f"It was a lie! {luis} takes 4 cards."
    )


def test_the_quartet_choice_survives_a_reload_and_takes_a_rank_out_of_play(site, arrange, sit):
    hands = [["3o", "3c", "3e", "5o", "5c", "5e", "5b"], ["1o", "2o"]]
    position = {"turn": 1, "hands": hands, "pile": [["3b", "7o"]], "claim": 12, "last_player": 0}
    match, [ana, luis] = arrange("mentiroso", **position)
    with Program(site, luis).connect(match.pk) as opponent:
        table = sit(match, ana)
        expect(table.felt).to_contain_text("“two kings”")
        expect(table.felt.get_by_role("img", name="Pile: 2 cards")).to_be_visible()
        answer(opponent, match.version, "challenge")
        expect(table.button("Discard 2 quartets")).to_be_visible()

        table.page.reload()
        expect(table.felt).to_contain_text("It was a lie!")
        expect(table.felt.get_by_role("img", name="7 of coins")).to_be_visible()
        table.press("fives: you hold 4", "Discard 1 quartet")
        expect(table.hand).to_have_count(5)
        expect(table.felt).to_contain_text("Out of play: 3")
        expect(table.page.locator(".announcements")).to_contain_text(f"{ana} discards threes.")

        answer(opponent, match.version + 2, "play", cards=["1o"], claim=3)
        expect(table.prompt).to_contain_text("No threes are left in play.")
        table.press("Liar!")
        table.wait_for_version(match.version + 4)
    table.press("sevens: you hold 1", "threes, out of play")
    expect(table.felt).to_contain_text("Careful: no threes are left in play.")
    check_page(table.page)


def test_a_suggested_move_is_ready_to_confirm_on_a_table_with_no_socket(site, arrange, sit):
    hands = [["3o", "3c", "3e", "3b", "5o", "5c", "5e", "5b"], ["1o"]]
    hints = [
        ({}, {"type": "play", "cards": ["3c", "5o"], "claim": 12}),
        ({"pile": [["2o"]], "claim": 2, "last_player": 1}, {"type": "challenge"}),
        ({"discarding": True}, {"type": "discard", "ranks": [5]}),
        ({"discarding": True}, {"type": "discard", "ranks": []}),
    ]
    cases = []
    for position, move in hints:
        match, [ana, _] = arrange("mentiroso", turn=0, hands=hands, **position)
        cases.append({"state": Program(site, ana).state(match.pk), "move": move})
    page = sit(match).page

    assert [page.evaluate(FOLLOW_A_HINT, case) for case in cases] == [[move] for _, move in hints]


def test_45_cards_and_five_long_names_fit_a_phone_and_a_thumb(arrange, sit):
    cards = list(pack(48, jokers=True))
    short = [card for card in cards if card.endswith("b")][:7]
    hands = [[card for card in cards if card not in short], short[:2], short[2:4], short[4:6], short[6:]]
    match, users = arrange("mentiroso", {"seats": 5, "pack": 48, "jokers": True}, turn=0, hands=hands)
    widest = "m" * 30  # the only one that three lines can't hold
    names = ["MariaDelCarmen_1957", "Francisco.Javier", "Purificacion", "el-abuelo-de-la-plaza-mayor", widest]
    for user, name in zip(users, names, strict=True):
        user.username = name
        user.save()
    spectator = sit(match, locale="es")
    expect(spectator.seat(0)).to_contain_text("sin conexión")
    assert (spectator.unreadable(), spectator.overflow()) == ([widest], (0, 0))
    table = sit(match, users[0])
    picked = table.page.get_by_role("group", name="Cards to play").get_by_role("button")

    expect(table.seat(1).locator(".seat-name")).to_have_text(names[1])
    assert table.unreadable() == [widest]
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


def test_the_last_rounds_verdict_is_not_left_beside_a_new_claim(arrange, sit):
    hands = [["1o", "1c"], ["2o", "2c", "4e", "5e"], ["6o"], ["3o", "3c"]]
    position = {"turn": 0, "hands": hands, "pile": [["3b", "7o"]], "claim": 12, "last_player": 3}
    match, users = arrange("mentiroso", {"seats": 4}, **position)
    table = sit(match, users[1])
    for move in ({"type": "challenge"}, {"type": "play", "cards": ["1o"], "claim": 5}):
        match = fresh(match)
        make_move(match_id=match.pk, user_id=users[0].pk, version=match.version, move=move)

    expect(table.button("Liar!")).to_be_visible()
    expect(table.felt).not_to_contain_text("It was a lie!")
    expect(table.felt.locator(".middle").get_by_role("img", name="7 of coins")).to_have_count(0)
    past = table.felt.locator(".last-round")
    expect(past).to_have_text(f"Last round: {users[3]} lied and took 2 cards.")
    expect(past.get_by_role("img", name="7 of coins")).to_be_visible()
    check_page(table.page)
