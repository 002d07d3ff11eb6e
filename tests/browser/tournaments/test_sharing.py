import re
from urllib.parse import parse_qs, urlsplit

from tests.browser.page_checks import check_page
from tests.tournaments.building import make_tournament
from tests.tournaments.desk.pages import at

#: Keeps the page where it is, and notes where it meant to go.
STAY = """navigation.addEventListener("navigate", (event) => {
    event.preventDefault();
    window.left = event.destination.url;
})"""
SHEET = """() => {
    window.offered = [];
    navigator.share = async ({ text }) => {
        offered.push(text);
        await new Promise((resolve) => { window.dismiss = resolve });
        throw new DOMException("", "AbortError");
    };
}"""


def test_one_tap_shares_by_the_phones_sheet_or_else_by_whatsapp(visit):
    cup = make_tournament("round-robin", ["Peña & Co #1", "Luis"], rounds_played=1)
    page = visit(at(cup, "standings"), locale="es")
    text = page.request.get(at(cup, "standings_text"), headers={"Accept-Language": "es"}).text()
    assert "🥇 Peña & Co #1" in text
    button = page.get_by_role("link", name="Compartir la clasificación")
    page.route(re.compile("^https:"), lambda route: route.abort())
    page.evaluate(STAY)

    page.evaluate(SHEET)
    button.tap()
    page.wait_for_function("() => window.dismiss")
    button.tap()
    page.evaluate("dismiss()")
    assert page.evaluate("[offered, window.left]") == [[text], None]

    page.evaluate("navigator.share = undefined")
    button.tap()
    left = urlsplit(page.wait_for_function("() => window.left").json_value())
    assert (left.netloc, parse_qs(left.query)) == ("api.whatsapp.com", {"text": [text]})


def test_the_fullest_poster_is_one_page(club_network, visit):
    most = {"name": 80, "venue": 120, "fee": 80, "prizes": 300}
    cup = make_tournament(**{field: ("GRAN CAMPEONATO " * 20)[:length] for field, length in most.items()})
    page = visit(at(cup, "poster"), locale="es")
    check_page(page)
    sheet, cards, code = (page.locator(part).bounding_box() for part in (".poster", ".poster-cards", ".qr"))
    assert cards["height"] > sheet["height"] / 8
    assert code["y"] + code["height"] < sheet["y"] + sheet["height"]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
