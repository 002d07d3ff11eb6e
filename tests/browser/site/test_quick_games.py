"""After a match against bots: another level, and the same deal for a friend."""

from playwright.sync_api import expect

from games.matches.models import Match, NoClock
from games.matches.play.leaving import resign
from tests.browser.page_checks import check_page
from tests.browser.table_page import TablePage
from tests.tables import start_match


def test_a_loser_is_offered_an_easier_level_and_sends_the_deal_to_a_friend(visit, sit, make_user):
    ana = make_user("W" * 18 + "q")
    for _ in range(3):
        match = start_match([ana], bots=["strong"], clock=NoClock())
        resign(match_id=match.pk, user_id=ana.pk)
    page = sit(match, ana, locale="es").page
    easier = page.get_by_role("button", name="Prueba este: Bot aficionado")
    expect(easier).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Enviar este reparto").tap()
    link = page.locator("#share-line").input_value()
    check_page(page)

    friend = visit(link, locale="es", viewport={"width": 360, "height": 560})
    button, tabs = (
        friend.get_by_role("button", name="Jugar este reparto"),
        friend.get_by_role("link", name="Sala"),
    )
    assert button.bounding_box()["y"] + button.bounding_box()["height"] < tabs.bounding_box()["y"]
    check_page(friend)
    button.tap()
    TablePage(friend).wait_until_drawn()
    theirs = Match.objects.get(pk=friend.url.split("/")[-2])
    resign(match_id=theirs.pk, user_id=theirs.seated[0].user_id)
    friend.locator(".afterwards").get_by_role("link", name="Comparar resultados").tap()
    expect(friend.locator("main .row")).to_contain_text([ana.username, "Invitado"])
    check_page(friend)

    page.goto(match.get_absolute_url())
    easier.tap()
    expect(TablePage(page).hand).to_have_count(3)
    assert Match.objects.get(rematch_of=match).seated[1].bot == "casual"
