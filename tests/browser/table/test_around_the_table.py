"""The live page's own controls: the waiting room, the settings, hints and the rematch."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from accounts.moderation.suspension import suspend
from games.matches.models import Match
from games.matches.setup import seating
from games.web.matchmaking import invitations
from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage
from tests.tables import fresh

pytestmark = pytest.mark.services

DEAL = {"turn": 0, "table": ["1c"], "hands": [["5o", "2c", "7e"], ["3o", "3c", "3e"]]}
COUNT_NOTES = """() => {
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
}"""


def test_a_guest_joins_by_link_and_the_host_picks_a_partner_and_fills_with_bots(make_user, visit):
    ana = make_user()
    match = seating.open_table(host=ana, game="escoba", options={"seats": 4, "teams": True}, private=True)
    host = TablePage(visit(match.get_absolute_url(), user=ana))
    guest = TablePage(visit(host.page.get_by_label("Invite someone").input_value()))

    guest.press("Take a seat")
    expect(guest.button("Leave the table")).to_be_visible()
    expect(guest.page.get_by_role("button", name=re.compile("Fill with bots|partner"))).to_have_count(0)
    host.page.get_by_role("button", name="Make my partner: Guest").click()
    expect(guest.page.get_by_role("list", name="Pair 1")).to_contain_text("Guest")
    check_page(host.page)
    host.press("Fill with bots")

    expect(guest.hand).to_have_count(3)
    assert [seat.bot for seat in fresh(match).chairs] == ["", "casual", "", "casual"]
    expect(host.button("Hint")).to_be_hidden()
    guest.press("Settings", "Resign", "Yes, resign")
    host.press("Settings", "Resign", "Yes, resign")
    expect(host.button("Rematch")).to_be_visible()
    expect(host.page.get_by_role("link", name="Keep my history")).to_be_hidden()
    guest.page.get_by_role("link", name="Keep my history").click()
    expect(guest.page.locator("[name=password2]")).to_be_visible()


def test_a_host_whose_table_of_pairs_filled_meanwhile_still_chooses_a_partner(make_user, visit):
    options = {"seats": 4, "teams": True}
    match = seating.open_table(host=(ana := make_user()), game="escoba", options=options, bots=["random"] * 2)
    seating.join(match_id=match.id, user=(luis := make_user()))
    seating.get_ready(match_id=match.id, user_id=luis.pk, cut="")
    host = TablePage(visit(match.get_absolute_url(), user=ana))

    host.press(f"Make my partner: {luis}")
    expect(host.page.get_by_role("list", name="Pair 1")).to_contain_text(str(luis))
    host.press("Deal with these pairs")

    expect(host.hand).to_have_count(3)
    assert fresh(match).chairs[2].user == luis


def test_a_host_comes_back_after_ten_minutes_and_plays_the_friend_who_sat_down(make_user, visit):
    match = seating.open_table(host=(ana := make_user()), game="escoba")
    host = TablePage(visit(match.get_absolute_url(), user=ana))
    link = host.page.get_by_label("Invite someone").input_value()
    host.page.goto("about:blank")
    friend = TablePage(visit(link))
    friend.press("Take a seat")
    expect(friend.page.get_by_role("heading", name=f"Waiting for {ana}")).to_be_visible()
    expect(friend.page.get_by_text("you · ready")).to_be_visible()
    check_page(friend.page)

    Match.objects.filter(pk=match.pk).update(due_at=F("due_at") - timedelta(minutes=10))
    match.seats.update(ready_at=F("ready_at") - timedelta(minutes=10))
    host.page.wait_for_timeout(1000)  # two sweeps
    host.page.go_back()

    for table in (host, friend):
        expect(table.hand).to_have_count(3)


def test_a_table_that_is_called_off_says_why(make_user, visit):
    match = seating.open_table(host=(ana := make_user()), game="escoba")
    seating.join(match_id=match.id, user=(luis := make_user()))
    table = TablePage(visit(match.get_absolute_url(), user=luis, locale="es"))
    expect(table.page.get_by_text("tú · a punto")).to_be_visible()
    Match.objects.filter(pk=match.pk).update(due_at=F("due_at") - timedelta(minutes=31))
    expect(table.result).to_contain_text(f"Se agotó el tiempo de esperar a {ana}.")


def test_a_rematch_takes_one_tap_to_offer_decline_take_back_or_accept(arrange, sit):
    match, [ana, luis] = arrange("escoba", **DEAL)
    first, second = sit(match, ana), sit(match, luis)
    expect(first.button("Rematch")).to_be_hidden()
    first.press("Settings", "Resign", "Yes, resign")

    first.press("Rematch")
    expect(first.page.get_by_text("This is a rematch")).to_be_visible()
    second.press("No, thanks")
    expect(first.page.get_by_text("The rematch was not accepted")).to_be_visible()
    expect(second.button("Rematch")).to_be_focused()

    second.press("Rematch")
    first.page.goto(match.get_absolute_url())
    expect(first.button("No, thanks")).to_be_visible()
    second.press("Close the table")
    expect(first.page.get_by_text(f"{luis} wants a rematch")).to_be_hidden()
    expect(second.page).to_have_url("/")
    second.page.goto(match.get_absolute_url())

    first.press("Rematch")
    expect(first.page.get_by_text("This is a rematch")).to_be_visible()
    expect(second.page.get_by_text(f"{ana} wants a rematch")).to_be_visible()
    expect(second.page).to_have_title(re.compile("^● Rematch"))
    second.press("Accept the rematch")

    for table in (first, second):
        expect(table.hand).to_have_count(3)
        expect(table.page).to_have_url(fresh(match).rematch.get_absolute_url())


def test_a_turn_is_heard_and_titled_and_the_preferences_are_remembered(arrange, sit):
    match, [ana, luis] = arrange("escoba", **DEAL)
    mover, table = sit(match, ana), sit(match, luis)
    page = table.page
    page.evaluate(COUNT_NOTES)
    table.press("Settings")
    expect(page).to_have_title("Escoba · Tapete")

    mover.press("5 of coins", "Leave on the table")
    expect(page).to_have_title("● Your turn · Escoba · Tapete")
    expect(page.locator("#table")).to_have_attribute("data-version", str(fresh(match).version))
    assert page.evaluate("notes") > 0

    page.get_by_label("Sound").uncheck()
    page.get_by_label("Reduce motion").check()
    page.get_by_label("Fast").check()
    check_page(page)
    page.reload()
    table.wait_until_drawn()
    table.press("Settings")

    expect(page.get_by_label("Sound")).not_to_be_checked()
    expect(page.get_by_label("Reduce motion")).to_be_checked()
    expect(page.get_by_label("Fast")).to_be_checked()
    expect(page.locator('html[data-pace="fast"][data-motion="reduced"]')).to_be_attached()
    page.evaluate(COUNT_NOTES)
    mover.press("Settings", "Resign", "Yes, resign")
    expect(table.result).to_be_visible()
    expect(page).to_have_title("Escoba · Tapete")
    assert page.evaluate("notes") == 0


def test_a_hint_picks_a_move_and_leaves_the_playing_to_the_player(arrange, sit):
    match, [ana, _] = arrange("escoba", **DEAL | {"table": ["1c", "7c"]})
    match.seats.filter(number=1).update(user=None, bot="random")
    table = sit(match, ana)

    table.press("Hint")

    expect(table.button("7 of swords")).to_have_attribute("aria-pressed", "true")
    assert fresh(match).version == match.version
    table.action("play").click()
    expect(table.hand).to_have_count(2)


def test_a_call_waits_behind_a_bell_during_play_and_can_be_closed(arrange, sit, make_user):
    match, [ana, _] = arrange("escoba", **DEAL)
    sent = invitations.challenge(sender=ana, name=(eva := make_user()).username, game="escoba", ranked=False)
    invitations.accept(invitation_id=sent.pk, user=eva)
    table = sit(match, ana)
    call, bell = table.page.locator(".tray-notice"), table.button("Someone is waiting for you")

    expect(call).to_be_attached()
    expect(call).to_be_hidden()
    bell.click()
    table.press("Not now")

    expect(bell).to_be_hidden()
    expect(table.page).to_have_url(match.get_absolute_url())
    table.page.reload()
    expect(call).to_have_attribute("hidden", "")


def test_both_players_read_why_a_suspension_ended_their_match(arrange, sit):
    match, users = arrange("escoba", **DEAL)
    tables = [sit(match, user) for user in users]
    suspend(users[0])
    for table in tables:
        expect(table.result).to_contain_text(f"Staff suspended the account of {users[0]}.")
        expect(table.button("Rematch")).to_be_hidden()
    expect(tables[1].page.get_by_text("There can't be a rematch")).to_be_visible()
