import json
import re
from contextlib import ExitStack

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.matches.models import Clock, Match
from games.matches.setup import seating
from tests.browser.table_page import TablePage
from tests.clients import Program

pytestmark = pytest.mark.services

DEAL = {"turn": 0, "table": ["1c"], "hands": [["5o", "2c", "7e"], ["3o", "3c", "3e"]]}


def test_the_waiting_room_seats_a_visitor_and_keeps_each_cut(make_user, visit):
    ana, luis, eva = make_user(), make_user(), make_user()
    match = seating.open_table(host=ana, game="escoba", options={"seats": 3})
    path = match.get_absolute_url()
    host = TablePage(visit(path, user=ana))
    link = host.page.get_by_label("Invite someone").input_value()
    guest = TablePage(visit(path, user=luis))
    assert link.partition("?")[0] == guest.page.url

    guest.press("Take a seat")
    expect(host.page.get_by_role("heading", name="Waiting for 1 more player")).to_be_visible()
    guest.press("Leave the table")
    expect(host.page.get_by_role("heading", name="Waiting for 2 more players")).to_be_visible()
    guest.page.wait_for_url("/")
    guest.page.goto(link)
    guest.press("Take a seat")
    TablePage(visit(path, user=eva)).press("Take a seat")

    expect(host.hand).to_have_count(3)
    mine, theirs = (
        json.loads(table.page.evaluate("key => localStorage.getItem(key)", f"tapete:deal:{match.pk}"))
        for table in (host, guest)
    )
    assert mine["commitment"] == match.commitment
    assert mine["cut"] != theirs["cut"]
    host.press("Settings", "Resign", "Yes, resign")
    guest.press("Settings", "Resign", "Yes, resign")
    expect(host.result).to_be_visible()
    assert host.page.request.get(f"/api/v1/matches/{match.pk}/record").json()["cuts"][0] == mine["cut"]


def test_a_second_tab_shows_the_same_seat(arrange, sit):
    match, [ana, _] = arrange("escoba", **DEAL)
    first = sit(match, ana)
    second = TablePage(first.page.context.new_page())
    second.page.goto(first.page.url)

    first.press("2 of cups")
    second.press("5 of coins", "Leave on the table")

    for tab in (first, second):
        expect(tab.hand).to_have_count(2)
        expect(tab.felt.get_by_role("button", name="5 of coins")).to_be_visible()
        expect(tab.button("2 of cups")).to_have_attribute("aria-pressed", "false")


def test_a_spectator_follows_the_match_and_has_no_cards_or_controls(arrange, sit):
    match, [ana, luis] = arrange("escoba", **DEAL)
    player, spectator = sit(match, ana), sit(match)

    expect(spectator.prompt).to_contain_text("You are watching.")
    expect(spectator.seat(1)).to_contain_text("offline")
    player.press("5 of coins", "Leave on the table")
    expect(spectator.prompt).to_contain_text(f"{luis} to play")
    expect(spectator.hand).to_have_count(0)
    expect(spectator.root.locator("button:enabled:visible")).to_have_count(0)
    spectator.press("Settings")
    expect(spectator.button("Resign")).to_be_hidden()
    spectator.press("Close the settings")

    player.press("Settings", "Resign", "Keep playing")
    expect(player.seat(0)).not_to_contain_text("resigned")
    player.press("Settings", "Resign", "Yes, resign")
    expect(spectator.result).to_contain_text(f"{luis} wins")


def stop_the_timers(table):
    """So that only an event or the test brings a retry. `window.socket` is the latest socket."""
    table.page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(url); window.socket = this; } }"
    )
    table.page.clock.install()
    table.page.reload()
    table.wait_until_drawn()
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 5)


def test_a_player_who_goes_offline_in_mid_turn_is_told_and_carries_on(arrange, sit):
    match, [ana, _] = arrange("escoba", **DEAL)
    table = sit(match, ana)
    stop_the_timers(table)
    table.press("5 of coins")

    table.page.context.set_offline(True)
    expect(table.page.get_by_text("Reconnecting")).to_be_visible()
    expect(table.button("2 of cups")).to_be_disabled()
    table.page.context.set_offline(False)
    expect(table.page.get_by_text("Connected again")).to_be_visible()
    table.page.clock.resume()

    table.press("Leave on the table")
    expect(table.hand).to_have_count(2)
    assert match.moves.get().move["card"] == "5o"


def test_a_closed_or_silent_socket_is_replaced(arrange, sit):
    match, [ana, _] = arrange("escoba", **DEAL)
    table = sit(match, ana)
    stop_the_timers(table)
    locked_and_woken = (
        "socket.send = socket.onmessage = () => {}; document.dispatchEvent(new Event('visibilitychange'))"
    )

    for mishap, milliseconds in (("socket.close()", 0), (locked_and_woken, 3000)):
        table.page.evaluate(mishap)
        table.page.clock.run_for(milliseconds)
        expect(table.page.get_by_text("Reconnecting")).to_be_visible()
        table.page.clock.run_for(500)
        expect(table.page.get_by_text("Connected again")).to_be_visible()

    # A sleep moves the date and not the page's own clock, so even a living socket has stale countdowns.
    table.page.evaluate("window.before = socket")
    table.page.clock.set_system_time(table.page.evaluate("Date.now()") / 1000 + 60)
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert table.page.evaluate("socket !== before")


def test_the_clock_is_right_on_a_device_whose_date_is_wrong(arrange, sit):
    match, [ana, _] = arrange("escoba", clock=Clock(turn=120, reserve=60), **DEAL)
    table = sit(match, ana)
    table.page.clock.set_system_time("2001-01-01")
    table.page.reload()

    expect(table.seat(0).get_by_role("timer")).to_have_text(re.compile(r"^[12]:\d\d \+1:00$"))


def test_a_name_with_markup_stays_text(arrange, sit):
    match, [ana, luis] = arrange("escoba", **DEAL)
    luis.username = f"<i><b>{luis.pk}"
    type(luis).objects.filter(pk=luis.pk).update(username=luis.username)

    expect(sit(match, ana).seat(1)).to_contain_text(luis.username)


def test_a_seat_lost_to_timeouts_can_be_reclaimed(arrange, sit):
    match, users = arrange("escoba", {"seats": 3}, turn=0)
    match.seats.filter(number=0).update(timeouts=2)
    table = sit(match, users[0])

    Match.objects.filter(pk=match.pk).update(due_at=timezone.now())

    expect(table.seat(0)).to_contain_text("timed out")
    expect(table.felt).to_contain_text("(automatic)")
    table.press("I'm back")
    expect(table.seat(0)).not_to_contain_text("timed out")
    expect(table.button("I'm back")).to_be_hidden()


def test_a_refused_move_says_why_and_can_be_chosen_again(arrange, sit):
    match, [ana, _] = arrange("escoba", **DEAL)
    table = sit(match, ana)
    # The page offers only legal moves, so one card is swapped on its way out.
    table.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) { send.call(this, text.replace("5o", "6o")); };
        }"""
    )

    table.press("5 of coins", "Leave on the table")
    expect(table.page.locator("#error")).to_contain_text("6o")
    table.press("2 of cups", "Leave on the table")
    expect(table.hand).to_have_count(2)
    expect(table.page.locator("#error")).to_be_hidden()


def test_a_refused_socket_is_explained_and_waits_to_be_tried_again(site, arrange, make_user, visit):
    match, _ = arrange("escoba")
    ana = Program(site, make_user())
    with ExitStack() as stack:
        held = [stack.enter_context(ana.connect(match.pk)) for _ in range(200)]
        table = TablePage(visit(match.get_absolute_url(), user=ana.user, locale="es"))
        expect(table.page.get_by_text("el límite es de 200 conexiones")).to_be_visible()
        tries = []
        table.page.on("websocket", lambda socket: tries.append(socket))
        table.page.wait_for_timeout(700)  # longer than the first pause before reconnecting
        assert not tries

        for socket in held[:10]:  # several, since the server hears of each close a moment later
            socket.connection.close()
        table.press("Volver a intentarlo")
        table.wait_until_drawn()
        expect(table.page.get_by_text("el límite es")).to_be_hidden()
