from playwright.sync_api import expect

from games.matches.models import Match, SlowClock
from games.matches.play.leaving import resign
from games.matches.setup.seating import open_table
from tests.browser.conftest import SEED
from tests.browser.table_page import TablePage
from tests.tables import play_turn, start_match


def test_a_visitor_plays_in_one_tap_and_the_lobby_keeps_up(visit, make_user):
    page = visit()
    page.get_by_role("region", name="Escoba", exact=True).get_by_role("button", name="Play a bot now").tap()
    TablePage(page).wait_until_drawn()
    mine = Match.objects.get(pk=page.url.split("/")[-2])
    page.goto("/")
    expect(page.get_by_role("link", name="Return")).to_have_attribute("href", mine.get_absolute_url())

    first = open_table(host=make_user(), game="escoba")
    seat = page.locator(f"#go-{first.pk}")
    seat.focus()
    resign(match_id=mine.pk, user_id=mine.host_id)
    expect(page.get_by_role("link", name="Return")).to_be_hidden()
    expect(seat).to_be_focused()
    seat.tap()
    page.wait_for_url(first.get_absolute_url())
    assert first.seats.filter(user=mine.host).exists()


def test_a_new_table_offers_only_choices_that_go_together(visit):
    page = visit("/play/escoba/")
    pairs, three_bots = page.locator(".chip [name=teams][value=True]"), page.locator('[name=bots][value="3"]')
    expect(pairs).to_be_disabled()
    expect(three_bots).to_be_disabled()

    page.locator('[name=seats][value="4"]').check()
    pairs.check()
    three_bots.check()
    page.locator('[name=seats][value="3"]').check()

    expect(page.locator("[name=teams][value=False]")).to_be_checked()
    expect(page.locator('[name=bots][value="2"]')).to_be_checked()


def test_the_lobby_fits_a_narrow_phone_with_large_text(visit):
    page = visit("/", locale="es", viewport={"width": 320, "height": 568})
    expect(page.locator(".lobby-game .card-fan").first).to_be_visible()
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert page.locator("main").evaluate("main => main.scrollWidth") == 320


def test_the_count_follows_a_slow_turn_on_the_tab_and_the_icon(visit, make_user):
    players = [make_user(), make_user()]
    match, other = (start_match(players, clock=SlowClock(3), seed=SEED) for _ in range(2))
    page = visit("/offline/", user=next(user for user in players if user != other.seat_to_move.user))
    page.add_init_script("navigator.setAppBadge = async (count) => { window.badge = count; }")
    page.goto("/")
    page.get_by_text("2 matches wait for others").tap()

    play_turn(match)
    expect(page.get_by_role("navigation").get_by_role("link", name="1 match waits for you")).to_be_visible()
    expect(page.get_by_role("region", name="Your turn").locator(f"#go-{match.pk}")).to_be_visible()
    expect(page.locator(f"#go-{other.pk}")).to_be_visible()  # its fold has stayed open
    assert page.evaluate("window.badge") == 1
