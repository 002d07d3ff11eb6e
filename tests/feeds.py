"""Feeds as a page gets them: read directly, or over a real socket."""

import re
from contextlib import suppress
from html import unescape
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from common.feeds import FEEDS, Reader
from tests.clients import Socket
from tests.running_site import http


def pushed(user, name, *args):
    """What this user's open page would be sent now, or None if it may not follow the feed."""
    feed, reader = FEEDS[name], Reader(user.pk if user else None, tuple(map(str, args)))
    if feed.attend:
        feed.attend([reader])
    return feed.html_for(reader)


def led_to(html):
    return unescape(re.search(r'data-go="([^"]+)"', html)[1])


class PageSocket(Socket):
    def __init__(self, site, *feeds, user=None, path="/ws/page/", **query):
        headers = {"Origin": site.url}
        if user:
            client = Client()
            client.force_login(user)
            headers["Cookie"] = f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"
        url = f"ws://127.0.0.1:{site.port}{path}?{urlencode({'feed': feeds, **query}, doseq=True)}"
        self.connection = connect(url, additional_headers=headers, proxy=None, max_queue=None).__enter__()
        self.site, self.headers = site, headers
        self.heard, self.state, self.lines = [], None, []

    def html(self):
        """The next news of its one feed, put together as a page does."""
        news = self.next_of_type("feed")
        if "patch" in news:
            self.lines = patched(self.lines, news["patch"])
        else:
            self.lines = news["html"].split("\n")
        return "\n".join(self.lines)

    def log_out(self):
        token = "t" * 32
        headers = {"Cookie": f"{self.headers['Cookie']}; csrftoken={token}", "X-CSRFToken": token}
        assert http.post(f"{self.site.url}/accounts/logout/", headers=headers).status_code == 302

    def send_until_closed(self, types):
        with suppress(ConnectionClosed):
            for kind in types:
                self.send(type=kind)

    def html_with(self, text):
        while text not in (html := self.html()):
            pass
        return html


def patched(lines, patch):
    return [
        line for step in patch for line in ([step] if isinstance(step, str) else lines[step[0] : sum(step)])
    ]
