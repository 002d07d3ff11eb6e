from playwright.sync_api import expect

from tests.browser.page_checks import check_page
from tests.tournaments.building import decide_round, make_tournament


def test_an_onlooker_follows_a_tournament_on_a_phone(site, visit):
    tournament = make_tournament("groups-knockout", 12, rounds_played=2)
    home = tournament.get_absolute_url()
    page = visit(home)
    check_page(page)
    page.goto(f"{home}crosstable/")
    check_page(page)

    page.goto(f"{home}bracket/")
    check_page(page)
    bracket = page.locator("#bracket-main")
    bracket.evaluate("bracket => { bracket.scrollLeft = bracket.scrollWidth }")
    scrolled = bracket.evaluate("bracket => bracket.scrollLeft")
    expect(bracket).to_contain_text("No. 1 of group A")
    decide_round(tournament)
    expect(bracket.get_by_text("Player 1", exact=True)).to_be_attached()
    assert bracket.evaluate("bracket => bracket.scrollLeft") == scrolled > 0

    page.goto(f"{home}standings/")
    page.get_by_role("link", name="3", exact=True).first.tap()
    expect(page.get_by_role("dialog").get_by_role("row")).to_have_count(4)
    check_page(page)

    page.clock.install()
    page.goto(f"{home}screen/")
    expect(page.get_by_role("heading", name="Tables")).to_be_visible()
    check_page(page)
    page.clock.fast_forward(10_000)
    expect(page.locator("#screen-page")).not_to_contain_text("1 /")


def test_every_tab_and_every_figure_fits_a_phone(site, visit):
    for system in ("groups-knockout", "swiss"):
        tournament = make_tournament(system, 5, rounds_played=2)
        page = visit(f"{tournament.get_absolute_url()}standings/", user=tournament.organiser, locale="es")
        for tab in page.locator("#tournament-tabs a").all():
            expect(tab).to_be_in_viewport(ratio=1)
        grid = page.locator(".grid").first
        for heading in ("G", "Dif. de tantos"):
            expect(grid.get_by_role("columnheader").filter(has_text=heading).first).to_be_visible()
            assert grid.evaluate("grid => grid.scrollWidth <= grid.clientWidth")
            page.get_by_label("Ver todos los desempates").check()
