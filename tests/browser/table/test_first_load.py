"""What a table costs a browser that has never seen the site."""

import re
from urllib.parse import urlsplit

import pytest

from tests.browser.table_page import TablePage
from tests.running_site import wait_until

MAX_REQUESTS = 35
#: A browser asks for these by itself, and tells no page of it.
UNSEEN = {"/manifest.webmanifest", "/service-worker.js", "the manifest's icon"}


@pytest.mark.parametrize("game", ["escoba", "mentiroso"])
def test_a_table_takes_few_requests_and_its_page_names_every_file(arrange, visit, game):
    match, (user, _) = arrange(game)
    page = visit("about:blank", user=user, service_workers="allow")
    asked = set()
    page.context.on("request", lambda request: asked.add(urlsplit(request.url).path))
    page.on("websocket", lambda socket: asked.add(urlsplit(socket.url).path))
    source = page.goto(match.get_absolute_url()).text()
    TablePage(page).hand.first.wait_for()
    wait_until(lambda: page.evaluate("navigator.serviceWorker.getRegistration().then((it) => !!it?.active)"))

    assert {"/offline/", f"/ws/matches/{match.pk}/"} <= asked
    assert len(asked | UNSEEN) <= MAX_REQUESTS, sorted(asked)
    # So no file waits for another to be fetched first.
    named = set(re.findall(r'(?:href|src)="([^"#]+)', source))
    assert {path for path in asked if path.startswith("/static/")} <= named
