"""A challenge by turns, between two browsers that are never open together."""

from playwright.sync_api import expect

from games.matches.models import Match, SlowClock
from tests.browser.page_checks import check_page
from tests.running_site import wait_until

SMALL = {"viewport": {"width": 360, "height": 560}, "locale": "es"}


def test_accepting_a_slow_challenge_deals_at_once(visit, make_user):
    ana, luis = make_user(), make_user()
    page = visit(f"/ranked/challenge/?name={luis.username}", user=ana, **SMALL)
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
    page.get_by_role("button", name="Enviar").click()
    page.wait_for_url("**/matches/**")
    expect(page.locator(".chair.free")).to_have_text(f"{luis}aún no ha respondido")
    wait_until(lambda: ana.seats.get().ready)
    page.context.close()

    page = visit(luis.notifications.get().url, user=luis, **SMALL)
    check_page(page)
    page.get_by_role("button", name="Aceptar").click()
    wait_until(lambda: luis.seats.filter(match__status="playing").exists())
    match = Match.objects.get(seats__user=luis)
    assert (match.clock, match.ranked, match.options["target"]) == (SlowClock(7), True, 1)
    assert all(match.shuffle.cuts)
