"""Answers that are the same for everyone, compressed once and kept in memory.

A new browser asks for some thirty, so `connections.py` sends them from the event loop, without Django.
"""

import gzip
import mimetypes
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest
from django.urls import resolve, reverse
from django.utils import translation

from config import assets
from config.templatetags.assets import translated_file

FOR_A_YEAR = f"max-age={365 * 24 * 3600}, public, immutable"
#: Views that depend on nothing but the language, by their routes' names.
TRANSLATED_FILES = ("javascript-catalog", "manifest", "service_worker")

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
    return {address.encode(): file for address, file in (*_static_files(), *_translated_files())}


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


def _translated_files() -> Iterator[tuple[str, File]]:
    request = HttpRequest()
    request.method = "GET"
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            for route in TRANSLATED_FILES:
                response = resolve(reverse(route)).func(request)
                yield translated_file(route), _file(response.content, response.headers)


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
