"""Files from the web process's memory, over real connections."""

import re
import socket

import pytest
from django.conf import settings

from config.server.web.static_files import Answer, File, answer_to
from tests.running_site import http

SCRIPT = f"{settings.STATIC_URL}js/device.js"
GET = b"GET /a HTTP/1.1\r\nHost: localhost\r\n"
FILES = {b"/a": File(plain=Answer(b"", b"plain"), compressed=Answer(b"", b"compressed"))}


@pytest.mark.parametrize("connection", ["keep-alive", "close"])
@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_file_comes_whole_and_may_be_kept(site, connection, encoding):
    answer = http.get(site.url + SCRIPT, headers={"Connection": connection, "Accept-Encoding": encoding})
    assert answer.content == (settings.CONFIG_DIR / "static/js/device.js").read_bytes()
    assert answer.headers.get("Content-Encoding", "identity") == encoding
    assert answer.headers.get("Connection", "keep-alive") == connection
    assert answer.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert answer.headers["Cache-Control"] == "max-age=31536000, public, immutable"
    assert (answer.headers["Vary"], answer.headers["X-Content-Type-Options"]) == (
        "Accept-Encoding",
        "nosniff",
    )


def test_a_stylesheet_comes_with_its_imports(site):
    sheet = http.get(f"{site.url}{settings.STATIC_URL}css/base.css").text
    assert ("@import" in sheet, ".mishap" in sheet) == (False, True)


def test_what_is_no_file_of_this_version_is_not_found(site):
    for path in ("/static/0123456789/js/device.js", f"{settings.STATIC_URL}%2e%2e/settings.py"):
        assert http.get(site.url + path).status_code == 404
    assert http.post(site.url + SCRIPT).status_code == 404


@pytest.mark.parametrize("language", ["es", "en"])
def test_a_page_names_the_files_of_its_own_language(site, language):
    page = http.get(site.url, headers={"Accept-Language": language}).text
    manifest = http.get(site.url + re.search(r'rel="manifest" href="([^"]+)', page)[1])
    assert (manifest.json()["lang"], "immutable" in manifest.headers["Cache-Control"]) == (language, True)
    worker = http.get(site.url + re.search(r'data-worker="([^"]+)', page)[1])
    assert (f"offline {language}" in worker.text, "no-cache" in worker.headers["Cache-Control"]) == (
        True,
        True,
    )


def test_files_and_pages_on_one_connection_are_answered_in_order(site):
    ask = "{} {} HTTP/1.1\r\nHost: localhost\r\n{}\r\n".format
    requests = [ask("HEAD", SCRIPT, ""), ask("GET", "/nowhere/", ""), ask("GET", SCRIPT, "")]
    with socket.create_connection(("127.0.0.1", site.port), 30) as connection:
        connection.sendall("".join([*requests, ask("GET", "/favicon.ico", "Connection: close\r\n")]).encode())
        heard = connection.makefile("rb").read()
    assert re.findall(rb"HTTP/1.1 (\d+)", heard) == [b"200", b"404", b"200", b"302"]
    assert heard.count(b"Fits every page to the device") == 1


def test_a_client_that_asks_and_never_reads_is_given_no_more(site):
    request = f"GET {settings.STATIC_URL}cards/deck.svg HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    with socket.create_connection(("127.0.0.1", site.port), 30) as connection:
        connection.sendall(request * 100)
        assert 0 < connection.makefile("rb").read().count(b"HTTP/1.1 200") < 10


def test_a_plain_request_takes_the_short_way():
    assert answer_to(GET + b"\r\n", FILES).body == b"plain"
    assert answer_to(GET + b"accept-ENCODING: br, gzip\r\n\r\n", FILES).body == b"compressed"


@pytest.mark.parametrize(
    "rest",
    [
        b"",
        b"\r\n" + GET,
        b"Content-Length: 9\r\n\r\n",
        b"Content-Length : 9\r\n\r\n",
        b"transfer-encoding: chunked\r\n\r\n",
        b"A: b\nContent-Length: 9\r\n\r\n",
        b"Connection: Close\r\n\r\n",
    ],
)
def test_any_other_is_left_to_the_real_parser(rest):
    assert answer_to(GET + rest, FILES) is None
