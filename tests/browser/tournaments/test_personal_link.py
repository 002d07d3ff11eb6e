from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.tournaments.building import league

WIDEST_NAME = "W" * 19


def test_a_pair_with_no_account_does_its_part_from_its_link(visit, make_user, complaints):
    ana = make_user()
    made = league([(WIDEST_NAME, "Paco"), (ana, "Luis")], legs=2, options={"seats": 4, "teams": True})
    desk = visit(f"{made.get_absolute_url()}desk/links/", user=made.organiser, locale="es")
    desk.get_by_role("button", name="Crear 2 enlaces").tap()
    desk.get_by_text("Copiar o revocar").first.tap()
    check_page(desk)

    phone = visit(desk.get_by_role("textbox").input_value(), locale="es")
    check_page(phone)
    phone.get_by_role("link", name="Ver el partido").tap()
    phone.get_by_role("link", name="Proponer día y hora").tap()
    phone.get_by_label("Día y hora").fill(f"{timezone.now() + timedelta(days=2):%Y-%m-%d}T19:30")
    check_page(phone)
    phone.get_by_role("button", name="Enviar la propuesta").tap()
    expect(phone.get_by_text("Has propuesto")).to_contain_text("19:30")

    rival = visit(made.get_absolute_url(), user=ana, locale="es")
    check_page(rival)
    rival.get_by_role("link", name="Responder").tap()
    expect(rival.get_by_role("button", name="Rechazar")).to_be_visible()
    check_page(rival)
    rival.get_by_role("button", name="Aceptar").tap()
    expect(phone.get_by_text("Acordado para")).to_contain_text("19:30")

    phone.get_by_role("link", name="Enviar el resultado").tap()
    phone.wait_for_url("**/result/")
    check_page(phone)
    phone.get_by_role("button", name=f"Victoria de {WIDEST_NAME}").tap()
    rival.get_by_role("button", name="Es correcto").tap()  # which came, with its token, by the feed
    expect(phone.get_by_text("Victoria", exact=True)).to_be_visible()
    rival.goto(f"{made.get_absolute_url()}rounds/")
    check_page(rival)

    desk.get_by_role("button", name="Revocar").tap()
    expect(phone.locator("#stale [data-when=ended]")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Este enlace ya no funciona")
    check_page(phone)
    assert "404" in complaints.pop()
