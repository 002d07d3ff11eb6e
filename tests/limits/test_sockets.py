"""How many sockets a user or a network may have, in one process and in several."""

import asyncio
import copy
import socket
from contextlib import ExitStack

import pytest

from common.cache import FallbackCache
from config.server.web.socket_auth import SocketAuth
from tests.clients import Program
from tests.processes import spawn
from tests.running_site import MANAGE, REDIS_URL, free_port, http, wait_until

needs_redis = pytest.mark.skipif(not REDIS_URL, reason="several processes need Redis")


def is_admitted(program, match_id):
    with program.connect(match_id) as socket:
        return socket.state is not None


def test_a_users_sockets_are_limited_until_one_closes(site, make_user):
    ana, luis = Program(site, make_user()), Program(site, make_user())
    match_id = luis.create()
    with ExitStack() as stack:
        held = [stack.enter_context(ana.connect(match_id)) for _ in range(200)]
        assert all(socket.state for socket in held)
        error, code = ana.connect(match_id, **{"Accept-Language": "es"}).last_words()
        assert (error["code"], "de 200 conexiones" in error["message"], code) == (
            "too_many_sockets",
            True,
            4029,
        )
        assert is_admitted(luis, match_id)
        assert is_admitted(Program(site), match_id)
        held[0].connection.close()
        wait_until(lambda: is_admitted(ana, match_id))


@pytest.mark.django_db
def test_visitors_sockets_are_limited_for_each_network_with_pages_apart_from_tables(settings):
    settings.PEOPLE_PER_ADDRESS = 1

    async def consumer(scope, receive, send):
        await send({"text": "welcome"})
        await receive()

    async def first_words(callers):
        socket_auth, sockets, words = SocketAuth(consumer), [], []
        for address, path in callers:
            heard = asyncio.Queue()
            scope = {"type": "websocket", "path": path, "headers": [], "client": [address, 1]}
            sockets.append(asyncio.create_task(socket_auth(scope, asyncio.Queue().get, heard.put)))
            while "text" not in (message := await heard.get()):
                pass
            words.append(message["text"])
        return words

    addresses = [*(f"2001:db8::{number}" for number in range(6)), "2001:db8:0:1::"]
    words = asyncio.run(first_words([(each, path) for path in ("/ws/page/", "/") for each in addresses]))
    sixth, sixth_page = words.pop(12), words.pop(5)
    assert set(words) == {"welcome"}
    assert "pages are open: the limit is 5 connections" in sixth_page
    assert "from this network: the limit is 5 connections" in sixth


@pytest.fixture
def small_webs(site):
    """Two more web processes of the site, that allow a user one table and a network one person."""
    env = site.env | {"TAPETE_TABLES_PER_USER": "1", "TAPETE_PEOPLE_PER_ADDRESS": "1", "TAPETE_PROXIES": "1"}
    webs = [copy.copy(site), copy.copy(site)]
    with ExitStack() as stack:
        for web in webs:
            web.port = free_port()
            web.url = f"http://127.0.0.1:{web.port}"
            command = [*MANAGE, "web", "--port", str(web.port)]
            web.process = stack.enter_context(spawn(command, site.log_file, env=env))
            stack.callback(web.process.kill)
        for web in webs:
            wait_until(web._healthy, seconds=90)
        yield webs


@needs_redis
def test_tables_and_rates_are_counted_over_all_processes_and_sockets_in_each(site, small_webs, make_user):
    user = make_user()
    here, there = (Program(web, user) for web in small_webs)
    match_id = here.create()
    assert there.request("POST", "matches", json={"game": "escoba"}).json()["code"] == "too_many_tables"

    bar = {"X-Forwarded-For": "203.0.113.7"}
    answers = [http.get(f"{web.url}/api/v1/matches/{match_id}", headers=bar) for web in small_webs * 8]
    assert [answer.status_code for answer in answers] == [200] * 15 + [429]

    with ExitStack() as stack:
        for program in (here, there):
            sockets = [stack.enter_context(program.connect(match_id)) for _ in range(3)]
            assert [socket.state is not None for socket in sockets] == [True, True, False]


@pytest.fixture(params=["refusing", "silent"])
def dead_redis(request):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if request.param == "silent":
            server.listen()
        yield f"redis://127.0.0.1:{server.getsockname()[1]}"


def test_without_redis_a_process_keeps_its_own_cache(dead_redis):
    assert FallbackCache(dead_redis, {}).get_or_set("tries", 1) == 1
    assert FallbackCache(dead_redis, {}).incr("tries") == 2
