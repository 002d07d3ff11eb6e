"""The site around the table: its themes, and what it shows with no network."""

from playwright.sync_api import expect

from tests.running_site import wait_until


def test_the_theme_follows_the_device_until_it_is_switched(visit):
    page = visit(color_scheme="dark")
    root, switch = page.locator("html"), page.get_by_role("button", name="Dark theme")
    expect(switch).to_have_attribute("aria-pressed", "true")
    expect(page.locator("body")).to_have_css("color-scheme", "dark")

    switch.tap()
    page.add_init_script("""new MutationObserver(() => {
        if (document.body) window.firstTheme ??= document.documentElement.dataset.theme ?? "none";
    }).observe(document, { childList: true, subtree: true })""")
    page.reload()
    assert page.evaluate("firstTheme") == "light"
    expect(switch).to_have_attribute("aria-pressed", "false")

    switch.tap()
    expect(root).to_have_attribute("data-theme", "dark")
    page.emulate_media(color_scheme="light")
    expect(root).to_have_attribute("data-theme", "light")


def test_with_the_site_gone_an_offline_page_shows_and_nothing_else_was_kept(visit, arrange):
    match, _ = arrange("escoba")
    page = visit(service_workers="allow", locale="es")
    wait_until(lambda: page.evaluate("navigator.serviceWorker.getRegistration().then((it) => !!it?.active)"))
    page.goto(match.get_absolute_url())
    page.goto("/accounts/login/")
    kept = page.evaluate("""async () => {
        const [name] = await caches.keys();
        return (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname);
    }""")
    assert [path for path in kept if not path.startswith("/static/")] == ["/offline/"]

    # Routing reaches the worker's own requests, and turns off the browser's cache.
    page.context.route(
        "**", lambda route: route.abort() if route.request.service_worker else route.fallback()
    )
    page.goto(match.get_absolute_url())
    expect(page.get_by_role("heading")).to_have_text("Sin conexión")
    expect(page.locator(".mishap")).to_have_css("text-align", "center")

    page.context.unroute("**")
    page.get_by_role("link", name="Volver a intentarlo").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Escoba")


def test_the_tabs_fit_their_bar_with_large_text(visit, make_user):
    page = visit("/history/", user=make_user(), viewport={"width": 320, "height": 568})
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    edges = (
        "tabs => tabs.map((tab) => [tab.scrollWidth - tab.clientWidth, tab.getBoundingClientRect().right])"
    )
    for spilt, right in page.locator(".site-tab").evaluate_all(edges):
        assert spilt <= 0
        assert right <= 320
