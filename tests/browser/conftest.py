"""Real Chromium on the running site."""

import os
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from games.matches.models import Clock, Match
from games.matches.play.changes import locked
from scripts.chromium import find_chromium
from tests.browser.site_pages import log_in
from tests.browser.table_page import TablePage
from tests.running_site import CLUB_HOST
from tests.tables import start_match

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
PATIENCE_MS = 20_000
#: No table of Escoba opens with 15 or 30: that capture would stay in the log, against the arranged cards.
SEED = "00" * 32

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def chromium():
    """It ends with this folder's tests, because asyncio can start no loop beside Playwright's."""
    try:
        program = find_chromium()
    except FileNotFoundError as error:
        if os.environ.get("TAPETE_TEST_STRICT") == "1" or os.environ.get("TAPETE_CHROMIUM"):
            raise
        pytest.skip(str(error))
    flags = [f"--host-resolver-rules=MAP {CLUB_HOST} 127.0.0.1", "--no-proxy-server"]
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright's event loop makes Django take the tests' own queries for asynchronous ones.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def arrange(site, make_user):
    """Deal a match to new users, then overwrite parts of its position. Gives the match and its users."""
    made = []

    def arrange(game, options=None, *, clock=None, **position):
        users = [make_user() for _ in range((options or {}).get("seats", 2))]
        clock = clock or Clock(turn=300, reserve=60)
        match = start_match(users, game, options=options, clock=clock, seed=SEED)
        made.append(match.pk)
        Match.objects.filter(pk=match.pk).update(state=match.state | position)
        return match, users

    yield arrange
    # They don't follow from their seeds, so an audit of the shared site would find them.
    for match_id in made:
        with locked(match_id) as match:
            match.delete()


@pytest.fixture
def complaints():
    """Console errors and calls to other hosts. Any that the test does not take out of this list fail it."""
    found = []
    yield found
    assert not found


@pytest.fixture
def club_network(site, complaints, monkeypatch):
    """The site is opened by the name that it has on a club's own network, over plain HTTP."""
    monkeypatch.setattr(site, "url", f"http://{CLUB_HOST}:{site.port}")
    yield
    # Chromium remarks that it ignores this header of Django's where there is no HTTPS.
    complaints[:] = [line for line in complaints if "Cross-Origin-Opener-Policy" not in line]


@pytest.fixture
def visit(chromium, site, arrange, complaints):
    """Open a page with a profile of its own, a phone by default, with no animations unless given a `pace`.

    It asks for `arrange` so that the pages are gone by the time that one clears up.
    """

    def check_host(call):
        if urlsplit(call.url).netloc not in ("", urlsplit(site.url).netloc):
            complaints.append(f"called another host: {call.url}")

    def watch(page):
        page.on("console", lambda line: complaints.append(line.text) if line.type == "error" else None)
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("websocket", check_host)

    with ExitStack() as stack:

        def visit(path="/", *, user=None, pace="instant", double_taps=False, **settings):
            usual = {"base_url": site.url, "locale": "en", "service_workers": "block", **PHONE}
            context = stack.enter_context(chromium.new_context(**usual | settings))
            context.add_init_script(f"if (location.host) localStorage['tapete:pace'] ??= '{pace}'")
            if not double_taps:  # a script can reach the next page's button within the time of one
                context.add_init_script("if (location.host) delete sessionStorage['tapete:last-submit']")
            context.set_default_timeout(PATIENCE_MS)
            context.on("page", watch)
            context.on("request", check_host)
            if user:
                log_in(context, user, site.url)
            page = context.new_page()
            page.goto(path)
            return page

        yield visit


@pytest.fixture
def sit(visit):
    """Open a match's table as one of its users, or as a spectator."""

    def sit(match, user=None, **settings):
        table = TablePage(visit(match.get_absolute_url(), user=user, **settings))
        table.wait_until_drawn()
        return table

    return sit
