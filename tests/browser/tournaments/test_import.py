"""An organiser puts a list right on a phone before importing it."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.tournaments.building import make_tournament

LIST = """Jugador 1;Jugador 2;Club;Teléfono
Ana;Luis;Ases;600111222
Luis;Ana;Reyes;600111333
Eva;;Sotas;600111444
Mar;Pío;Oros;600111555"""


def test_a_list_is_put_right_and_imported(visit):
    tournament = make_tournament("lives", 0, options={"seats": 4, "teams": True})
    page = visit(
        reverse("tournaments:import", args=[tournament.pk]), user=tournament.organiser, double_taps=True
    )
    page.get_by_label("Paste the list").fill(LIST)
    page.get_by_role("button", name="Preview").tap()
    expect(page.locator("#row-3")).to_contain_text("already in row 2")
    check_page(page)

    club = page.get_by_role("combobox", name="Club")
    club.focus()
    club.select_option("team")
    expect(page.locator("#row-2 b")).to_have_text("Ases")
    expect(club).to_be_focused()

    page.locator("#row-5 summary").tap()
    page.locator("#row-5").get_by_label("Partner").fill("Zoe")
    page.get_by_role("button", name="Leave out row 3").dblclick()
    expect(page.get_by_role("button", name="Bring back row 3")).to_be_focused()
    page.get_by_role("button", name="It's right as it is").press("Enter")

    page.get_by_role("button", name="Import 3 entrants").press("Enter")  # which first saves "Zoe"
    expect(page.locator("#row-5 summary")).to_contain_text("Mar / Zoe")
    page.get_by_role("button", name="Import 3 entrants").dblclick()
    page.wait_for_url("**/entrants/")
    page.go_back()
    expect(page.get_by_text("already imported")).to_be_visible()
    assert [str(entrant) for entrant in tournament.entrants.all()] == ["Ases", "Sotas", "Oros"]
