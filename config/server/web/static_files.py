"""Answers that are the same for everyone, compressed once and kept in memory.

A new browser asks for some thirty, so `connections.py` sends them from the event loop, without Django.
"""

import gzip
import mimetypes
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.urls import resolve, reverse
from django.utils import translation

from config import assets
from config.templatetags.assets import translated_file

FOR_A_YEAR = f"max-age={365 * 24 * 3600}, public, immutable"
#: Views that depend on nothing but the language, by their routes' names.
TRANSLATED_FILES = ("javascript-catalog", "manifest", "service_worker")

# Not the system's own table, which on Windows may call a script plain text.
_types = mimetypes.MimeTypes()
_types.add_type("text/javascript", ".js")


@dataclass(frozen=True, slots=True)
class Answer:
    #: The header lines, each with its end.
    headers: bytes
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
    return Answer("".join(lines).encode(), body)
