"""Going back over a match, and checking its deal."""

import json
import re

from playwright.sync_api import expect

from games.matches.play import leaving
from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage
from tests.tables import fresh, make_move, play_turn, start_match


def resigned(match, users):
    for user in users:
        leaving.resign(match_id=match.pk, user_id=user.pk)
    return fresh(match)


def expect_move(table, move):
    expect(table.root).to_have_attribute("data-version", str(move))


def expect_verdict(page, title, *failures):
    expect(page.locator("#verdict h2")).to_have_text(title)
    expect(page.locator("#findings .fail")).to_contain_text(list(failures))
    expect(page.locator("#findings .fail")).to_have_count(len(failures))


def test_a_match_is_replayed_linked_to_and_its_deal_checked(visit, make_user):
    ana, luis = make_user(), make_user()
    match = start_match([ana, luis])
    held = {0: match.position.hands}
    for move in range(1, 39):  # a hand has 36
        match = play_turn(match)
        held[move] = match.position.hands
    match = resigned(match, [luis])

    def expect_hand(move, seat):
        expect_move(table, move)
        shown = table.hand.evaluate_all("cards => cards.map(card => card.dataset.key)")
        assert shown == list(held[move][seat])

    page = visit(match.get_absolute_url(), user=luis)
    table = TablePage(page)
    expect(table.result.get_by_role("link", name=ana.username)).to_have_attribute("href", f"/@{ana}/")
    page.get_by_role("link", name="Watch the replay").click()
    expect_hand(0, seat=1)
    table.press("Next move", "Next move")
    page.keyboard.press("ArrowLeft")
    expect_hand(1, seat=1)
    table.press("Next hand")
    expect_hand(36, seat=1)
    expect(table.sheet).to_contain_text("Score of hand 1")
    table.press("Auto-play")
    expect(table.result).to_contain_text(f"{ana} wins")
    page.get_by_role("slider").fill("20")
    page.get_by_label("Watch as").select_option(label=ana.username)
    expect(page.locator(".near-seat")).to_contain_text(ana.username)
    expect(page.locator(".open-hand")).to_have_count(0)
    table.press("All cards up")
    page.wait_for_url(re.compile(r"\?move=20&seat=0&cards=up$"))

    page.goto(page.get_by_label("Link to this move").input_value())
    expect_hand(20, seat=0)
    expect(table.seat(1).locator(".open-hand .playing-card")).to_have_count(len(held[20][1]))
    expect(page.locator(".transport")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Check this deal").click()
    expect_verdict(page, "The record agrees with itself")
    expect(page.locator("#findings")).to_contain_text("in all 2 hands")
    expect(page.locator("#findings")).to_contain_text("This browser kept no commitment or cut")

    def check_with(**changes):
        kept = {"commitment": match.commitment, "cut": "cut1", "seat": 1, **changes}
        page.evaluate(
            "([key, kept]) => localStorage[key] = kept", [f"tapete:deal:{match.pk}", json.dumps(kept)]
        )
        page.reload()

    check_with()
    expect_verdict(page, "This deal checks out")
    check_with(commitment="0" * 64, cut="cut0")
    expect_verdict(page, "This deal fails the check", "The commitment is not the one", "Your cut is not in")

    # What a site that had changed its seed would send.
    page.route("**/record", lambda route: route.fulfill(json=route.fetch().json() | {"seed": "00" * 32}))
    check_with()
    expect_verdict(page, "This deal fails the check", "The seed does not match", "in hands 1 and 2")
    check_page(page)


def test_all_cards_up_shows_the_lies_that_got_through(visit, make_user):
    users = [make_user() for _ in range(3)]
    match = start_match(users, "mentiroso", options={"pack": 48, "jokers": True})
    for kind in ("lie", "lie", "challenge"):
        seat = match.seat_to_move
        card = next(card for card in match.position.hands[seat.number] if card[0] not in "7j")
        move = {"type": "play", "cards": [card], "claim": 7} if kind == "lie" else {"type": kind}
        make_move(match_id=match.pk, user_id=seat.user_id, version=match.version, move=move)
        match = fresh(match)
    liars = [str(users[seat]) for seat in match.moves.values_list("seat", flat=True)[:2]]
    match = resigned(match, users[:2])

    page = visit(f"/matches/{match.pk}/replay/?move=2&seat=none")
    table = TablePage(page)
    expect_move(table, 2)
    expect(page.locator(".note, .open-pile")).to_have_count(0)
    table.press("All cards up")
    expect(page.locator(".open-pile .lie bdi")).to_have_text(liars[::-1])
    expect(page.locator("#caption")).to_contain_text("A lie, caught")
    check_page(page)
    page.get_by_label("Only the lies that got through (1)").check()
    page.locator("#moves").get_by_role("button").click()
    expect_move(table, 1)
    expect(page.locator("#caption")).to_contain_text("A lie that got through")

    page.get_by_role("link", name="Check this deal").click()
    expect_verdict(page, "The record agrees with itself")
