"""The hardest positions of both games, on the smallest phones, upright and on their side."""

import os
from itertools import cycle

import pytest
from playwright.sync_api import expect

from games.matches.models import Match
from games.rules.cards import pack
from games.rules.escoba.captures import PACK, VALUE
from tests.tables import fresh, make_move, play_turn

SCREENS = [(320, 568), (360, 560), (375, 553), (667, 320), (844, 340)]
NAMES = ["MariaDelCarmen_57", "Inmaculada", "Francisco.Javier_84", "el-abuelo-Paco", "Maximiliano_1984"]
FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter(
        (each) => each.checkVisibility({visibilityProperty: true}));
    const box = (each) => each.getBoundingClientRect();
    const within = (a, b) =>
        a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    const screen = {left: 0, top: 0, right: visualViewport.width, bottom: visualViewport.height};
    const covers = all(".match-notices > *, .score-sheet, .seat, .prompt");
    const needed = all(`.table button, .match-bar .tool, .pile-top, .speech, .revealed, .verdict,
        .last-plays li, .last-round, .earlier, .out-of-play b, .seat.own .clock`);
    const covered = (each) => !each.closest(".match-notices")
        && covers.some((cover) => !cover.contains(each) && meet(box(cover), box(each)));
    const least = (each) => each.matches(".felt .playing-card") ? 34 : 44;
    const faults = {
        "off the screen": [...needed, ...covers].filter((each) => !within(box(each), screen)),
        "covered": document.querySelector(".covering") ? [] : needed.filter(covered),
        "too small": all(".match button, .match a").filter(
            (each) => Math.min(each.offsetWidth, each.offsetHeight) < least(each)),
        "cut": all(".seat .seat-name, .score-sheet :is(th, bdi)").filter(
            (each) => each.scrollHeight > each.clientHeight + 5 || each.scrollWidth > each.clientWidth + 1),
        "out of its sheet": all(".score-sheet .total").filter(
            (each) => !within(box(each), box(each.closest(".score-sheet")))),
    };
    return Object.entries(faults).flatMap(([fault, found]) => found.map(
        (each) => `${fault}: ${each.ariaLabel ?? (each.textContent || each.className)}`));
}"""


@pytest.fixture
def fits(request):
    """Check the page as it stands on every screen. TAPETE_TEST_PICTURES names a folder for pictures."""
    screens = cycle(reversed(SCREENS))

    def fits(table, moment, totals=0):
        faults = []
        for width, height in SCREENS:
            table.resize(width, height)
            found = table.page.evaluate(FAULTS)
            if table.sheet.locator(".total:visible").count() != totals:
                found.append("not every total shows")
            if table.overflow() != (0, 0):
                found.append(f"scrolls by {table.overflow()}")
            faults.extend(f"{moment}, {width}x{height}: {fault}" for fault in found)
            if folder := os.environ.get("TAPETE_TEST_PICTURES"):
                name = f"{request.node.name}-{moment}-{width}.png"
                table.page.screenshot(path=f"{folder}/{name}")
        assert not faults, "\n".join(faults)
        table.resize(*next(screens))  # the next taps are made on another one

    return fits


@pytest.fixture
def seated(arrange, sit):
    """The first seat's table, in Spanish, with long names all round."""
    users = []

    def rename(names):
        for user, name in zip(users, names, strict=False):
            user.username = name
            user.save(update_fields=["username"])

    def seated(game, options, **position):
        match, users[:] = arrange(game, options, turn=0, **position)
        rename(NAMES)
        return match, sit(match, users[0], locale="es")

    yield seated
    rename(f"seated{user.pk}" for user in users)  # the site is shared, and a name is unique


def rearrange(match, table, /, **position):
    Match.objects.filter(pk=match.pk).update(state=fresh(match).state | position)
    table.page.reload()
    table.wait_until_drawn()


def others_play(match, table):
    """Until it is the first seat's turn."""
    match = fresh(match)
    while match.seat_to_move.number != 0:
        match = play_turn(match)
    table.wait_for_version(match.version)


def move(table, key="play"):
    version = table.version
    table.action(key).tap()
    table.wait_for_version(version + 1)


def after_a_hand_of_escoba(seated, *, seats, teams=False):
    """The longest score sheet is open, and everyone else has made a play of the next hand."""
    sides = 2 if teams else seats
    by_suit = sorted(set(PACK) - {"12o", "4c"}, key=lambda card: (card[-1], card))
    last_card = {
        "hands": [["12o"]] + [[]] * (seats - 1),
        "table": ["4c"],
        "stock": [],
        "piles": [by_suit[side::sides] for side in range(sides)],
        "last_taker": 0,
        "dealer": seats - 1,
    }
    options = {"seats": seats, "teams": teams, "scoring": "prime_and_sevens"}
    match, table = seated("escoba", options, **last_card)
    table.hand.first.tap()
    move(table)
    others_play(match, table)
    expect(table.page.locator(".last-plays li:visible")).to_have_count(seats - 1)
    return match, table


def test_the_totals_of_two_pairs_are_in_view(seated, fits):
    _, table = after_a_hand_of_escoba(seated, seats=4, teams=True)
    fits(table, "1-scored", totals=2)


@pytest.mark.parametrize("seats", [2, 4])
def test_escoba_is_played_by_touch_with_no_scrolling(seated, fits, seats):
    match, table = after_a_hand_of_escoba(seated, seats=seats)
    fits(table, "1-scored", totals=seats)

    table.resize(320, 568)
    table.button("Detalles").tap()
    expect(table.sheet.locator("table .playing-card:visible")).to_have_count(4 * seats)
    fits(table, "2-details", totals=seats)

    table.hand.first.tap()
    expect(table.sheet).to_be_hidden()
    while table.action("play").is_disabled():
        table.felt.locator('.lit[aria-pressed="false"]').first.tap()
    move(table)
    others_play(match, table)
    fits(table, "3-usual")

    even = [card for card in PACK if VALUE[card] % 2 == 0]
    hands = [[f"{rank}{suit}" for suit in "oce"] for rank in (1, 3, 5, 7)][:seats]
    rearrange(match, table, table=even[::2], hands=hands)
    table.button("as de oros").tap()
    fits(table, "4-ten")

    match.seats.filter(number=0).update(timeouts=2)
    rearrange(match, table, table=even)
    expect(table.page.locator("#seat-news")).to_be_visible()
    for name in ("as de oros", "rey de copas", "2 de bastos", "2 de oros"):
        table.button(name).tap()
    fits(table, "5-crowded")

    move(table)
    expect(table.felt.locator(".escoba-table button")).to_have_count(17)


@pytest.mark.parametrize("seats", [2, 5])
def test_mentiroso_is_played_by_touch_with_no_scrolling(seated, fits, seats):
    options = {"seats": seats, "pack": 48, "jokers": True, "target": 3}
    cards = list(pack(48, jokers=True))
    clubs = [card for card in cards if card.endswith("b")]
    others = [clubs[seat : 2 * (seats - 1) : seats - 1] for seat in range(seats - 1)]
    match, table = seated("mentiroso", options, hands=[["12o"], *others], dealer=seats - 1)
    table.page.locator(".rank-stack").tap()
    move(table)
    table.wait_for_version(play_turn(fresh(match)).version)
    expect(table.felt.locator(".speech")).to_be_visible()
    fits(table, "1-scored", totals=seats)

    held = {card for hand in others for card in hand}
    huge = [card for card in cards if card not in held]
    rearrange(match, table, turn=0, hands=[huge, *others], pile=[], claim=None, last_player=None)
    for name in ("ases: tienes 3", "reyes: tienes 4", "reyes: eliges 1 de 4"):
        table.button(name).tap()
    table.button("caballos").tap()
    fits(table, "2-naming")
    move(table)

    lie = {"pile": [["1o", "2o"], ["3o", "4o", "5o"]], "claim": 11, "last_player": seats - 1, "turn": 0}
    rest = [
        card for card in huge if card not in ("1o", "2o", "3o", "4o", "5o") and card[:-1] not in ("6", "7")
    ]
    rearrange(match, table, hands=[rest, *others], discarded=[6, 7], **lie)
    move(table, "challenge")
    fits(table, "3-revealed")

    match.seats.filter(number=0).update(timeouts=2)
    rearrange(match, table, turn=seats - 1, claim=None)
    expect(table.page.locator("#seat-news")).to_be_visible()
    others_play(match, table)
    fits(table, "4-claim")

    for name in ("reyes: tienes 4", "reyes: eliges 1 de 4", "reyes: eliges 2 de 4"):
        table.button(name).tap()
    fits(table, "5-adding")
    move(table)

    for _ in range(seats - 1):
        match = fresh(match)
        seat = match.seat_to_move
        one_more = {
            "type": "play",
            "cards": [match.position.hands[seat.number][0]],
            "claim": match.state["claim"],
        }
        make_move(match_id=match.pk, user_id=seat.user_id, version=match.version, move=one_more)
    table.wait_for_version(match.version + 1)
    fits(table, "6-round")
