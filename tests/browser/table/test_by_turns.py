"""A minute's visit to a slow table, on the smallest phone."""

from playwright.sync_api import expect

from games.chat import speaking
from games.chat.models import Bookmark
from games.matches.models import SlowClock
from games.matches.setup import seating
from games.web.table.chat import room_of
from tests.browser.page_checks import check_page
from tests.running_site import wait_until
from tests.tables import fresh, make_move


def test_a_returning_player_is_told_what_happened_moves_and_goes_on(arrange, sit):
    match, users = arrange("mentiroso", {"seats": 3}, clock=SlowClock(3))
    other, _ = arrange("escoba", clock=SlowClock(1))
    me = match.seat_to_move.user
    other.seats.filter(number=other.turn).update(user=me)
    for _ in users:
        card = match.position.view(match.turn)["hand"][0]
        move = {"type": "play", "cards": [card], "claim": 7}
        make_move(match_id=match.pk, user_id=match.seat_to_move.user_id, version=match.version, move=move)
        match = fresh(match)
    rivals = [user for user in users if user != me]
    speaking.say(room=room_of(match.pk), user=rivals[0], text="Hola")

    table = sit(match, me, viewport={"width": 320, "height": 568})
    page, recap = table.page, table.page.get_by_role("region", name="Since your last move")
    for rival in rivals:
        expect(recap).to_contain_text(f"{rival} says “one seven”.")
        expect(table.announcements.last).to_contain_text(f"{rival} says “one seven”.")
    expect(recap.locator("footer .playing-card")).to_have_count(1)
    expect(page.get_by_role("timer")).to_have_text("3 days")
    expect(table.root).not_to_contain_text("offline")
    assert table.overflow() == (0, 0)
    check_page(page)

    table.press("Chat, 1 unread message", "Close the chat")
    wait_until(Bookmark.objects.filter(user=me).exists)
    page.locator(".rank-stack").first.tap()
    expect(recap).to_be_hidden()
    table.action("play").tap()
    table.wait_for_version(match.version + 1)
    table.press("What happened")
    expect(recap.locator("footer .playing-card")).to_have_count(2)

    page.get_by_role("link", name="Next match (1 waits)").tap()
    page.wait_for_url(f"**{other.get_absolute_url()}")
    table.wait_until_drawn()
    table.play_escoba()
    expect(page.get_by_role("link", name="All caught up: go to the lobby")).to_be_visible()

    # A table that is still open takes the cut at once, so its player may leave.
    opened = seating.open_table(host=me, game="escoba", options={}, clock=SlowClock(3))
    page.goto(opened.get_absolute_url())
    expect(page.get_by_text("You don't have to wait here.")).to_be_visible()
    kept = page.evaluate(f"JSON.parse(localStorage['tapete:deal:{opened.pk}'])")
    assert (kept["cut"], kept["commitment"]) == (opened.seats.get().cut, opened.commitment)
