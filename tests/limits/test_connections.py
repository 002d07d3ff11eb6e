"""What one connection can make the server keep in memory, over real sockets."""

import ast
import json
import os
import re
import socket
import sys
from contextlib import ExitStack, contextmanager, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.clients import Program, start, whose_turn
from tests.processes import run
from tests.running_site import REDIS_URL, ROOT, Site, http, wait_until

KIB = 1024
PING = Frame(Opcode.TEXT, b'{"type": "ping"}').serialize(mask=True)


@pytest.fixture
def ana(site, make_user):
    return Program(site, make_user())


@pytest.fixture
def seat(ana):
    with ana.connect(ana.create(), **{"Accept-Language": "es"}) as socket:
        yield socket


@contextmanager
def plain_connection(site, *lines):
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * KIB)
        connection.settimeout(30)
        connection.connect(("127.0.0.1", site.port))
        connection.sendall("\r\n".join([*lines, "Host: localhost", "", ""]).encode())
        yield connection


@pytest.mark.parametrize("text", ["x" * 256 * KIB, "x" + "🃏" * 5000, ["x" * 1000] * 100], ids=len)
def test_a_message_that_is_too_long_is_refused_and_the_socket_goes_on(seat, text):
    seat.connection.send(text)
    assert seat.next_of_type("error")["message"] == "Un mensaje puede tener como máximo 4096 caracteres."
    seat.connection.send(json.dumps({"type": "ping", "": "🃏" * 4072}, ensure_ascii=False))
    assert seat.receive() == {"type": "pong"}


@pytest.mark.parametrize("text", ["x" * (256 * KIB + 1), ["x" * KIB] * 257], ids=["whole", "in pieces"])
def test_a_huge_message_closes_the_socket_with_the_reason(seat, text):
    with suppress(ConnectionClosed):
        seat.connection.send(text)
    error, code = seat.last_words()
    assert (error["code"], "4096 caracteres" in error["message"], code) == ("bad_message", True, 1009)


def test_nesting_is_limited(seat):
    for depth in (16, 2000):
        seat.connection.send(f'{{"type": "ping", "": {"[" * depth}{"]" * depth}}}')
        assert "16 niveles" in seat.next_of_type("error")["message"]
    seat.connection.send(f'{{"type": "ping", "wide": {[[]] * 50}, "": {"[" * 15}1{"]" * 15}}}')
    assert seat.receive() == {"type": "pong"}


def test_a_flood_that_outruns_its_consumer_is_closed_with_the_reason(seat):
    seat.connection.socket.sendall(PING * 6000)
    error, code = seat.last_words()
    assert (error["code"], "1024 KiB" in error["message"], code) == ("rate_limited", True, 4029)


def test_a_client_that_never_reads_is_dropped_and_its_table_plays_on(site, ana):
    match_id = ana.create(bots=["random"])
    upgrade = ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
    key = "Sec-WebSocket-Key: " + "A" * 22 + "=="
    # Each is answered with as many bytes, and none waits for the consumer.
    pings = Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 500
    with (
        ana.connect(match_id) as player,
        plain_connection(site, f"GET /ws/matches/{match_id}/ HTTP/1.1", *upgrade, key) as deaf,
    ):
        assert deaf.recv(12) == b"HTTP/1.1 101"
        start(player)
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(500):  # far more than the kernels hold
                deaf.sendall(pings)
        assert whose_turn(player).move()["status"] == "playing"


@pytest.mark.parametrize(
    ("head", "body"),
    [
        (["Content-Length: 10000000000"], b""),
        (["Content-Length: 65537", "Expect: 100-continue"], b""),
        (["Transfer-Encoding: chunked"], b"fffffff\r\n" + b"x" * 65 * KIB),
    ],
    ids=["stated", "awaiting leave", "in chunks"],
)
def test_a_large_body_is_refused_before_it_has_come(site, head, body):
    with plain_connection(site, "POST /api/v1/matches HTTP/1.1", *head) as connection:
        connection.sendall(body)
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 413")
    assert b'"too_large", "message": "The body can have at most 65536 bytes."' in answer


def test_whoever_sends_all_of_a_large_upload_still_hears_why_it_is_refused(site):
    page = http.post(
        f"{site.url}/accounts/login/",
        files={"file": bytes(20 * KIB * KIB)},
        headers={"Accept-Language": "es"},
    )
    assert (page.status_code, "y un archivo, 1,0\xa0MB" in page.text) == (413, True)


def test_a_body_at_the_limit_is_read_whole(ana):
    body = b'{"game": "escoba"}'.rjust(64 * KIB)
    assert ana.request("POST", "matches", content=body).status_code == 201
    assert ana.request("POST", "matches", content=iter([body[:9], body[9:]])).status_code == 201


@pytest.mark.parametrize(
    "head",
    [
        ["nonsense"],
        ["GET /ñ HTTP/1.1"],
        ["GET /?ñ HTTP/1.1"],
        ["GET http://[ HTTP/1.1"],
        ["POST / HTTP/1.1", "Content-Length: x"],
        ["POST / HTTP/1.1", "Transfer-Encoding: chunked", ""],
        ["GET / HTTP/1.1", "Upgrade: websocket"],
        ["POST / HTTP/1.1", "Upgrade: websocket", "Connection: Upgrade"],
        ["GET / HTTP/1.1", "Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 1"],
        [
            "GET / HTTP/1.1",
            "Upgrade: websocket",
            "Connection: Upgrade",
            "Sec-WebSocket-Version: 13",
            "Origin: [",
        ],
    ],
    ids=" ".join,
)
def test_a_garbled_request_is_refused_and_is_no_error_of_the_sites(site, head):
    """The fixture fails on a traceback in the log."""
    with plain_connection(site, *head) as connection:
        assert connection.recv(10) == b"HTTP/1.1 4"
    assert http.get(f"{site.url}/favicon.ico").status_code < 400


def test_a_client_that_reads_late_gets_everything_in_order_and_then_the_close(site, ana):
    payloads = [b"%0125d" % number for number in range(3000)]  # more than the kernels hold
    upgrade = ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
    key = "Sec-WebSocket-Key: " + "A" * 22 + "=="
    with plain_connection(site, f"GET /ws/matches/{ana.create()}/ HTTP/1.1", *upgrade, key) as late:
        assert late.recv(12) == b"HTTP/1.1 101"
        late.sendall(b"".join(Frame(Opcode.PING, each).serialize(mask=True) for each in payloads))
        late.sendall(Frame(Opcode.CLOSE, b"\x03\xe8").serialize(mask=True))
        heard = late.makefile("rb").read()
    assert re.findall(rb"\x8a\x7d(\d{125})", heard) == payloads


@pytest.mark.skipif(bool(REDIS_URL), reason="the services make no difference")
def test_with_select_a_crowd_is_turned_away_and_the_tables_play_on(tmp_path, django_db_blocker, make_user):
    site = Site(tmp_path, slot=0)
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.limits.select_settings"
    with site, site.watched(django_db_blocker):
        ana = Program(site, make_user())
        match_id = ana.create(bots=["random"])
        for _ in range(5):  # a socket that has closed takes no room
            with ana.connect(match_id):
                pass
        with ana.connect(match_id) as player, ExitStack() as leaving:
            address = ("127.0.0.1", site.port)
            crowd = [leaving.enter_context(socket.create_connection(address, 30)) for _ in range(600)]
            assert crowd[-1].recv(1) == b""
            crowd[496].sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert b"Connection: close" in crowd[496].makefile("rb").read()
            start(player)
            assert whose_turn(player).move()["status"] == "playing"
        wait_until(site._healthy)
    assert site.log.count("Refusing connections: this system has room for 500") == 1


TWO_REQUESTS = r"""
import django, types
django.setup()
from config.server.web.connections import Pages
from twisted.internet.testing import StringTransport
from twisted.web.http import Request

channel = Pages(types.SimpleNamespace(transports=set(), most_connections=9, files={})).buildProtocol(None)
channel.requestFactory = Request
channel.makeConnection(StringTransport())
channel.dataReceived(b"GET / HTTP/1.1\r\n\r\n")
channel.requests[0].finish()
print(channel.timeOut)
channel.dataReceived(b"POST / HTTP/1.1\r\nContent-Length: 1\r\n\r\n")
print(channel.timeOut)
"""


def test_a_proxy_may_keep_an_idle_connection_for_long_but_not_a_stalled_request():
    done = run([sys.executable, "-c", TWO_REQUESTS], cwd=ROOT, env=os.environ | {"TAPETE_PROXIES": "1"})
    assert done.stdout.split() == ["900", "60"]


def test_the_server_reads_nothing_that_a_library_keeps_private():
    private = [
        f"{file.name}: {ast.unparse(node)}"
        for file in (ROOT / "config/server/web").glob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Attribute) and re.match("_[^_]", node.attr)
        if ast.unparse(node.value) != "self" or f"def {node.attr}(" not in file.read_text()  # not its own
    ]
    assert private == []
