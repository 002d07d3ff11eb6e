"""Feeds as a page gets them: read directly, or over a real socket."""

import re
from html import unescape
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

from common.feeds import FEEDS, Reader
from tests.clients import Socket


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
            self.client = Client()
            self.client.force_login(user)
            headers["Cookie"] = f"{settings.SESSION_COOKIE_NAME}={self.client.session.session_key}"
        url = f"ws://127.0.0.1:{site.port}{path}?{urlencode({'feed': feeds, **query}, doseq=True)}"
        self.connection = connect(url, additional_headers=headers, proxy=None, max_queue=None).__enter__()
        self.heard, self.state, self.lines = [], None, []

    def html(self):
        """The next news of its one feed, put together as a page does."""
        news = self.next_of_type("feed")
        if "patch" in news:
            self.lines = patched(self.lines, news["patch"])
        else:
            self.lines = news["html"].split("\n")
        return "\n".join(self.lines)

    def html_with(self, text):
        while text not in (html := self.html()):
            pass
        return html


def patched(lines, patch):
    return [
        line for step in patch for line in ([step] if isinstance(step, str) else lines[step[0] : sum(step)])
    ]
