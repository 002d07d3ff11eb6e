"""The bell and the inbox, on the narrowest phone."""

from playwright.sync_api import expect

from accounts.notifications.inbox import notify
from tests.browser.page_checks import check_page


def test_the_bell_counts_what_comes_and_opening_it_reads_it(visit, make_user):
    def tell(about):
        notify([ana.pk], "off_waiting_list", about=about, url="/history/", facts={"tournament": "W" * 60})

    ana = make_user()
    page = visit(user=ana, locale="es", viewport={"width": 320, "height": 560})
    count = page.locator(".bell-count")
    tell("one")
    expect(count).to_have_text("1")
    count.tap()
    page.wait_for_url("/notifications/")
    tell("two")
    expect(page.locator(".entry.unread")).to_have_count(2)
    check_page(page)

    page.locator(".entry a").first.tap()
    page.wait_for_url("/history/")
    page.go_back()
    expect(page.locator(".entry.unread")).to_have_count(1)
    page.get_by_role("button", name="Marcar todos como leídos").tap()
    expect(page.locator(".entry:not(.unread)")).to_have_count(2)
    expect(page.locator("[data-feed=unread][data-digest]")).to_be_empty()

    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert page.locator(".site-brand").evaluate("brand => brand.scrollWidth <= brand.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
