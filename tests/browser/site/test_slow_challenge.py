"""A challenge by turns, between two browsers that are never open together."""

from playwright.sync_api import expect

from games.matches.models import Match, SlowClock
from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage
from tests.running_site import wait_until

SMALL = {"viewport": {"width": 360, "height": 560}, "locale": "es"}


def shot(page, name, full=True):  # SHOT
    page.screenshot(path=f"/tmp/offers-shots/{name}.png", full_page=full)  # SHOT


def test_accepting_a_slow_challenge_deals_at_once(visit, make_user):
    ana, luis = make_user(), make_user()
    page = visit("/play/escoba/", user=ana, **SMALL)
    shot(page, "a1", False)
    page.goto("/play/escoba/ranked/?pace=slow")
    shot(page, "a2")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto("/play/mentiroso/?pace=slow")
    shot(page, "d1")  # SHOT
    page = visit(f"/ranked/challenge/?name={luis.username}", user=ana, **SMALL)
    shot(page, "a3")  # SHOT
    targets = page.locator("[name=target-choices] .chip:visible")
    expect(targets).to_have_count(0)
    page.get_by_label("Puntuable").check()
    page.get_by_label("Sin reloj").check()
    expect(page.get_by_label("Amistosa")).to_be_checked()
    expect(targets).to_have_text(["Una mano", "11", "15", "21"])
    page.get_by_label("Por turnos").check()
    page.get_by_label("Puntuable").check()
    expect(targets).to_have_text(["Una mano", "11"])
    expect(page.get_by_label("Una mano")).to_be_checked()
    page.get_by_label("7 días").check()
    check_page(page)
    shot(page, "a4")  # SHOT
    page.get_by_role("button", name="Enviar").click()
    page.wait_for_url("**/matches/**")
    wait_until(lambda: ana.seats.get().ready)
    shot(page, "b1")  # SHOT
    page.goto("/")
    shot(page, "b2", False)  # SHOT
    page.context.close()

    page = visit("/", user=luis, **SMALL)
    shot(page, "b3", False)  # SHOT
    page.get_by_role("link", name="Responder").click()
    check_page(page)
    shot(page, "b4")  # SHOT
    page.get_by_role("button", name="Aceptar").click()
    TablePage(page).wait_until_drawn()
    match = Match.objects.get(seats__user=luis)
    assert (match.status, match.clock, match.ranked) == ("playing", SlowClock(7), True)
    assert all(match.shuffle.cuts)
