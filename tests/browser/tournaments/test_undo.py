"""Undo on a phone, in Spanish."""

from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.tournaments.building import by_seed, make_tournament, open_tables
from tournaments.desk import reports
from tournaments.engine import results


def test_a_wrong_result_and_then_the_draw_are_undone(visit, make_user):
    organiser = make_user()
    tournament = make_tournament(
        "lives", 6, organiser=organiser, options={"seats": 4, "teams": True}, started=True
    )
    wrong, reported, _ = open_tables(tournament)
    reports.send(table=reported, sender="a phone", outcome=by_seed(reported))
    results.enter(table_id=wrong.pk, by=organiser, outcome=by_seed(wrong))
    page = visit(f"{tournament.get_absolute_url()}desk/", user=organiser, locale="es")
    undo = page.get_by_role("button", name="Deshacer")
    expect(undo).to_be_in_viewport(ratio=1)
    undo.tap()
    expect(page.get_by_text("Deshecho: Ronda 1, mesa 1")).to_be_visible()

    page.get_by_role("link", name="Actividad").tap()
    page.wait_for_url("**/log/")
    page.get_by_role("link", name="Deshacer").last.tap()
    expect(page.get_by_text("Después se emparejó la ronda 1")).to_be_visible()
    check_page(page)
    page.get_by_role("link", name="Ir a ese paso").tap()
    expect(page.get_by_text("resultados que se descartarían")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Descartarlos y deshacer").tap()
    expect(page.get_by_text("Deshecho: Se sorteó la ronda 1")).to_be_visible()
    assert not tournament.rounds.exists()
