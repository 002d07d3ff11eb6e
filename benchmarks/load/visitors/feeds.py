"""The parts of a page that the site keeps up to date, as `config/static/js/feeds.js` follows them."""

import html
import re
from collections.abc import Callable
from urllib.parse import urlencode, urlsplit

from common.types import Json

ZONE = "Europe/Madrid"

_FEED = re.compile(r'<div[^>]* data-feed="([^"]+)"[^>]*>')
_DIGEST = re.compile(r'data-digest="([^"]*)"')
_CALL = re.compile(r'data-notice="([^"]+)" data-at-once')


class Feeds:
    def __init__(
        self, page: str, on_call: Callable[[str | None], None] = lambda _url: None, *, url: str = "/"
    ) -> None:
        """`on_call` hears the address of the table that awaits the reader, whenever the notices change."""
        self.digests = {
            html.unescape(tag[1]): "".join(_DIGEST.findall(tag[0])) for tag in _FEED.finditer(page)
        }
        self._language = re.search(r'<html lang="([^"]+)"', page)[1]
        self._path = urlsplit(url).path
        self._on_call = on_call
        self._notices: list[str] = []

    @property
    def query(self) -> str:
        feeds = [f"{feed}@{digest}" if digest else feed for feed, digest in self.digests.items()]
        page = {"language": self._language, "zone": ZONE, "at": self._path}
        query = urlencode({**page, "feed": feeds}, doseq=True)
        return f"?{query}" if feeds else ""

    def receive(self, news: Json) -> None:
        """Only the notices are read, since only they make a page do something."""
        self.digests[news["feed"]] = news["digest"]
        if news["feed"] != "notices":
            return
        if "patch" in news:
            last, self._notices = self._notices, []
            for step in news["patch"]:
                self._notices += [step] if isinstance(step, str) else last[step[0] : sum(step)]
        elif "html" in news:
            self._notices = news["html"].split("\n")
        call = _CALL.search("\n".join(self._notices))
        self._on_call(call and call[1])
