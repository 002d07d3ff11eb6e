"""Answers that are the same for everyone, compressed once and kept in memory.

A new browser asks for some thirty, so `connections.py` sends them from the event loop, without Django.
"""

import gzip
import mimetypes
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest
from django.urls import resolve, reverse
from django.utils import translation

from accounts.site import logo
from accounts.site.current import last_known_site, look_changed
from accounts.site.views import FOR_A_YEAR
from config import assets
from config.templatetags.assets import club_file, translated_file

_ONE_GET = re.compile(rb"GET ([^ ]+) HTTP/1\.1\r\n(?:[A-Za-z0-9-]+:[^\r\n]*\r\n)*\r\n")
_BODY_OR_CLOSE = re.compile(rb"\n(?:content-length:|transfer-encoding:|connection:[^\r]*close)")
_ACCEPT_ENCODING = re.compile(rb"\naccept-encoding:([^\r]*)")

# Not the system's own table, which on Windows may call a script plain text.
_types = mimetypes.MimeTypes()
_types.add_type("text/javascript", ".js")


@dataclass(frozen=True, slots=True)
class Answer:
    #: The status line and the headers, without the empty line that ends them.
    head: bytes
    body: bytes


@dataclass(frozen=True, slots=True)
class File:
    plain: Answer
    compressed: Answer

    def answer(self, accept_encoding: bytes) -> Answer:
        return self.compressed if b"gzip" in accept_encoding else self.plain


def load() -> dict[bytes, File]:
    """By address. In debug mode there are none, and Django reads each file as it is asked for."""
    if settings.DEBUG:
        return {}
    lasting = (*_static_files(), *_translated_files(translated_file, "javascript-catalog"))
    files = {address.encode(): file for address, file in lasting}
    clubs: set[bytes] = set()

    def follow_the_club(**_: object) -> None:
        fresh = {address.encode(): file for address, file in _clubs_files()}
        files.update(fresh)
        for address in clubs - fresh.keys():
            del files[address]
        clubs.clear()
        clubs.update(fresh)

    follow_the_club()
    look_changed.connect(follow_the_club, weak=False)
    return files


def answer_to(request: bytes, files: dict[bytes, File]) -> Answer | None:
    """Only if these bytes are one whole GET for a file, with no body, on a connection that stays open."""
    if (found := _ONE_GET.fullmatch(request)) and (file := files.get(found[1])):
        headers = request.lower()
        if not _BODY_OR_CLOSE.search(headers):
            return file.answer(b",".join(_ACCEPT_ENCODING.findall(headers)))
    return None


def _static_files() -> Iterator[tuple[str, File]]:
    for name, body in assets.contents().items():
        kind = _types.guess_type(name)[0] or "application/octet-stream"
        charset = "; charset=utf-8" if kind.startswith("text/") else ""
        yield f"{settings.STATIC_URL}{name}", _file(body, {"Content-Type": kind + charset})


def _clubs_files() -> Iterator[tuple[str, File]]:
    site = last_known_site()
    for name, png in logo.stored(site.logo_version).items():
        yield site.image_url(name), _file(png, {"Content-Type": "image/png"})
    yield from _translated_files(club_file, "manifest", "service_worker")


def _translated_files(address_of: Callable[[str], str], *routes: str) -> Iterator[tuple[str, File]]:
    """Of views that read nothing from the request but its language."""
    request = HttpRequest()
    request.method = "GET"
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            for route in routes:
                response = resolve(reverse(route)).func(request)
                yield address_of(route), _file(response.content, response.headers)


def _file(body: bytes, own_headers: Mapping[str, str]) -> File:
    headers = {
        "Cache-Control": FOR_A_YEAR,
        "Content-Security-Policy": build_policy(),
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
        **own_headers,
    }
    plain = _answer(body, headers)
    packed = gzip.compress(body, compresslevel=6, mtime=0)
    worth_it = len(packed) < 0.95 * len(body)
    return File(plain, _answer(packed, headers | {"Content-Encoding": "gzip"}) if worth_it else plain)


def _answer(body: bytes, headers: dict[str, str]) -> Answer:
    lines = (f"{name}: {value}\r\n" for name, value in (headers | {"Content-Length": len(body)}).items())
    return Answer("".join(["HTTP/1.1 200 OK\r\n", *lines]).encode(), body)
