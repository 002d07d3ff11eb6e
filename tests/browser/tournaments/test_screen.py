from playwright.sync_api import expect

from tests.tournaments.building import decide_round, make_tournament

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}, "has_touch": False, "is_mobile": False}
#: The names on the page that is showing. One that is too small, or not whole on its card, counts as none.
LEGIBLE = """() => [...document.querySelectorAll(".slide:not(.waiting) li:not([hidden]) [data-name]")]
    .map((name) => {
        const within = (...both) => {
            const [a, b] = both.map((each) => each.getBoundingClientRect());
            return Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) <= 1;
        };
        const [card, slide] = [name.closest("li"), name.closest(".slide")];
        const isLarge = parseFloat(getComputedStyle(name).fontSize) > 35;
        return [slide.id, isLarge && within(name, card) && within(card, slide) ? name.textContent : null];
    })"""


def test_the_pages_turn_through_everybody_and_news_does_not_turn_them_back(site, visit):
    names = [f"María del Carmen Fernández {n}" if n % 9 == 0 else f"Ana {n}" for n in range(40)]
    tournament = make_tournament("groups-knockout", names, started=True)
    page = visit("about:blank", **PROJECTOR)
    page.clock.install()
    page.goto(f"{tournament.get_absolute_url()}screen/")
    counter = page.locator("#screen-page")
    expect(counter).to_contain_text("1 /")
    seen = []
    for _ in range(int(counter.inner_text().split("/")[1])):
        seen += page.evaluate(LEGIBLE)
        page.clock.fast_forward(10_000)
    for slide in ("slide-tables", "slide-groups"):
        assert sorted(str(name) for where, name in seen if where == slide) == sorted(names)

    page.get_by_role("button", name="Hold this page").click()
    page.get_by_role("button", name="Next page").click()
    before = counter.inner_text()
    assert not before.startswith("1 /")
    decide_round(tournament)
    expect(page.get_by_text("Every result is in.")).to_be_visible()
    assert counter.inner_text() == before
