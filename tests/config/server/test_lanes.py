"""The bound on requests in progress, through the real application, with views that wait to be let go."""

import asyncio
import json
import threading
from dataclasses import dataclass
from urllib.parse import urlencode

import pytest
from django.db import OperationalError
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from prometheus_client import REGISTRY

from config.server.web import lanes, page_limit
from config.server.web.pages import PageHandler
from config.urls import handler500  # noqa: F401
from games.matches.timing import crowding
from tests.running_site import wait_until

let_go = threading.Event()
served = []


@csrf_exempt
def view(request):
    if "hold" in request.GET:
        assert let_go.wait(30)
    if "fail" in request.GET:
        raise OperationalError("database is locked")
    served.append(request.path)
    return HttpResponse(threading.current_thread().name)


def endless(request):
    return StreamingHttpResponse(iter(lambda: "line", None))


urlpatterns = [path("export/", endless), re_path("", view), path("", include("config.urls"))]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@dataclass
class Answer:
    status: int = 0
    headers: dict = None
    text: str = ""


class Visitors:
    def __init__(self):
        self.handler = PageHandler()

    def ask(self, url, *, form=None, client="10.0.0.1", leaves=None, **headers):
        return asyncio.create_task(self._ask(url, form, client, leaves or asyncio.Event(), headers))

    async def _ask(self, url, form, client, leaves, headers):
        page, _, query = url.partition("?")
        usual = {"host": "localhost", "accept": "text/html"}
        if form is not None:
            usual |= {"content_type": "application/x-www-form-urlencoded", "origin": "http://localhost"}
        scope = {
            "method": "GET" if form is None else "POST",
            "path": page,
            "query_string": query.encode(),
            "client": [client, 1],
            "headers": [(k.replace("_", "-").encode(), v.encode()) for k, v in (usual | headers).items()],
        }
        answer, unread = Answer(), [{"type": "http.request", "body": urlencode(form or []).encode()}]

        async def receive():
            return unread.pop() if unread else await leaves.wait() and {"type": "http.disconnect"}

        async def send(message):
            if "status" in message:
                answer.status = message["status"]
                answer.headers = {name.decode(): value.decode() for name, value in message["headers"]}
            answer.text += message.get("body", b"").decode()

        await self.handler(scope, receive, send)
        return answer

    async def fill(self, lane, url, **request):
        """Take all of a lane's threads, and then all of its queue."""
        held = []
        for _ in range(lane.threads):
            held.append(self.ask(f"{url}?hold", **request))
            await asyncio.sleep(0)
            while lane.others:
                await asyncio.sleep(0.005)
        held += [self.ask(url, **request) for _ in range(lane.max_waiting)]
        await asyncio.sleep(0)
        return held


@pytest.fixture
def run(monkeypatch):
    """Runs a scenario, which is given the visitors."""
    monkeypatch.setattr(lanes, "SECONDS_TO_HOLD_UP_OTHERS", 0.02)
    for lane in (lanes.READS, lanes.WRITES, lanes.PLAY, lanes.PASSWORDS, lanes.LONG):
        monkeypatch.setattr(lane, "max_waiting", 3)
    let_go.clear()
    served.clear()

    async def to_the_end(scenario):
        try:
            async with asyncio.timeout(30):
                return await scenario(Visitors())
        finally:
            let_go.set()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    return lambda scenario: asyncio.run(to_the_end(scenario))


@pytest.fixture
def refused(run):
    """The answer to a request whose lane is full."""

    def refused(url, **request):
        async def scenario(visitors):
            await visitors.fill(lanes.READS, "/")
            await visitors.fill(lanes.WRITES, "/", form=[])
            return await visitors.ask(url, **request)

        return run(scenario)

    return refused


def refusals(lane, status):
    return REGISTRY.get_sample_value("tapete_requests_refused_total", {"lane": lane, "status": status}) or 0


def test_past_the_bound_a_page_is_refused_in_its_language_and_the_clocks_are_told(refused, monkeypatch):
    told, before = [], refusals("reads", "503")
    monkeypatch.setattr(crowding, "notice", lambda: told.append(True))
    page = refused("/late/", accept_language="es-AR")
    assert (page.status, page.headers["Retry-After"], page.headers["Cache-Control"]) == (503, "3", "no-store")
    assert "Esta página volverá a intentarlo sola." in page.text
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert (bool(told), refusals("reads", "503") - before, "/late/" in served) == (True, 1, False)


@pytest.mark.parametrize(("url", "accept"), [("/api/v1/matches", "text/html"), ("/rules/", "*/*")])
def test_a_program_or_a_script_is_refused_in_json(refused, url, accept):
    answer = refused(url, accept=accept)
    assert (answer.status, answer.headers["Retry-After"]) == (503, "3")
    assert json.loads(answer.text) == {
        "code": "busy",
        "message": "The site is very busy. Try again in a few seconds.",
    }


@pytest.mark.parametrize(("route", "form"), [("", None), ("/ready", []), ("/moves", []), ("/resign", [])])
def test_a_crowd_of_pages_keeps_no_program_from_playing(refused, route, form):
    assert refused(f"/api/v1/matches/a{route}", form=form, authorization="Bearer any").status == 200


@pytest.mark.parametrize("url", ["/matches/a/hint/", "/practice/reply/", "/practice/puzzles/1/answer/"])
def test_what_waits_for_a_bots_thought_holds_up_no_form(rf, url):
    assert lanes.lane_for(rf.post(url)) is lanes.LONG


def test_a_programs_move_goes_before_those_that_only_look(run):
    async def scenario(visitors):
        await visitors.fill(lanes.PLAY, "/api/v1/matches/a", authorization="Bearer any")
        moving = visitors.ask("/api/v1/matches/a/moves", form=[], authorization="Bearer any")
        await asyncio.sleep(0)
        ahead = len(lanes.PLAY.players)
        let_go.set()
        return ahead, (await moving).status

    assert run(scenario) == (1, 200)


def test_a_refused_form_comes_back_whole_and_as_text(refused):
    page = refused("/", form=[("name", '"><b>Ñu {seconds}'), ("seat", "1"), ("seat", "2")])
    assert '<input type="hidden" name="name" value="&quot;&gt;&lt;b&gt;Ñu {seconds}">' in page.text
    assert page.text.count('name="seat"') == 2


@pytest.mark.parametrize(
    "odd",
    [
        {"origin": "http://elsewhere.invalid"},
        {"origin": "http://["},
        {"host": "elsewhere.invalid", "origin": "http://elsewhere.invalid"},
        {"content_type": "multipart/form-data; boundary=x"},
        {"content_type": "application/x-www-form-urlencoded; charset=latin-1"},
    ],
    ids=str,
)
def test_a_form_of_another_site_or_with_a_file_is_not_sent_again_unasked(refused, odd):
    page = refused("/", form={"name": "Ana"}, **odd)
    assert (page.status, "Send it again" in page.text) == (503, True)
    assert ("Ana" in page.text, "data-seconds" in page.text) == (False, False)


def test_a_player_passes_a_full_queue_on_the_way_to_their_table(run, monkeypatch):
    monkeypatch.setattr(lanes, "READS", lanes.Lane("one", at_once=1, threads=1, max_waiting=3))

    async def scenario(visitors):
        held = await visitors.fill(lanes.READS, "/standings/")
        assert (await visitors.ask("/matches/abc/")).status == 503
        player = visitors.ask("/matches/abc/", cookie="sessionid=x")
        await asyncio.sleep(0)
        let_go.set()
        assert {answer.status for answer in await asyncio.gather(player, *held)} == {200}

    run(scenario)
    assert served == ["/standings/", "/matches/abc/", *["/standings/"] * 3]


@pytest.mark.parametrize(
    ("lane", "url", "form"),
    [
        (lanes.PASSWORDS, "/accounts/login/", []),
        (lanes.LONG, "/matches/abc/hint/", []),
        (lanes.LONG, "/tournaments/abc/import/", []),
        (lanes.LONG, "/history/records.jsonl", None),
    ],
)
def test_slow_requests_shut_out_only_their_own_kind(run, lane, url, form):
    async def scenario(visitors):
        await visitors.fill(lane, url, form=form)
        answers = visitors.ask(url, form=form), visitors.ask("/"), visitors.ask("/language/", form=[])
        return [answer.status for answer in await asyncio.gather(*answers)]

    assert run(scenario) == [503, 200, 200]


def test_a_request_that_hangs_does_not_hold_up_its_lane(run):
    async def scenario(visitors):
        visitors.ask("/?hold")
        return await visitors.ask("/")

    assert run(scenario).status == 200


def test_pages_go_on_being_served_while_the_event_loop_is_busy(run):
    async def scenario(visitors):
        await visitors.fill(lanes.READS, "/")
        let_go.set()
        wait_until(lambda: len(served) == lanes.READS.threads + 3, seconds=10)  # which never yields

    run(scenario)


def test_whoever_would_wait_too_long_is_refused_at_once(run, monkeypatch):
    monkeypatch.setattr(lanes, "READS", lanes.Lane("one", at_once=1, threads=1, max_waiting=3))

    async def scenario(visitors):
        await visitors.fill(lanes.READS, "/")
        lanes.READS.max_waiting, lanes.READS.seconds_a_job = 100, 2
        late = visitors.ask("/")
        await asyncio.sleep(0)
        return late.result().status

    assert run(scenario) == 503


def test_nobody_waits_for_ever_and_whoever_has_left_is_not_served(run, monkeypatch):
    monkeypatch.setattr(lanes, "SECONDS_TO_WAIT", 0.2)

    async def scenario(visitors):
        held = await visitors.fill(lanes.LONG, "/crosstable/")
        assert [answer.status for answer in await asyncio.gather(*held[2:])] == [503] * 3
        left = asyncio.Event()
        left.set()
        assert (await visitors.ask("/crosstable/", leaves=left)).status == 0

    run(scenario)
    assert (len(served), list(lanes.LONG.others)) == (2, [])


def test_a_download_stops_when_its_reader_leaves(run):
    async def scenario(visitors):
        leaves = asyncio.Event()
        asyncio.get_running_loop().call_later(0.5, leaves.set)
        return await visitors.ask("/export/", leaves=leaves)

    assert run(scenario).status == 200
    assert not lanes.LONG.others


def test_any_number_of_pages_use_the_same_few_threads(run):
    async def scenario(visitors):
        return {(await visitors.ask("/")).text for _ in range(30)}

    assert run(scenario) <= {f"reads_{number}" for number in range(lanes.READS.threads)}


def test_a_network_has_a_limit_on_pages_that_spares_others_and_the_api(run, settings):
    settings.PEOPLE_PER_ADDRESS = 2
    before = refusals("reads", "429")

    async def scenario(visitors):
        for _ in range(2 * page_limit.PAGES_A_PERSON):
            assert (await visitors.ask("/")).status == 200
        page = await visitors.ask("/")
        assert (page.status, "the limit is 60 a minute" in page.text) == (429, True)
        assert 0 < int(page.headers["Retry-After"]) <= 60
        assert (await visitors.ask("/", client="10.0.0.2")).status == 200
        assert (await visitors.ask("/api/v1/matches")).status == 200
        visitors.handler.limit.minute_ends -= 60
        assert (await visitors.ask("/")).status == 200

    run(scenario)
    assert refusals("reads", "429") - before == 1


def test_when_the_database_fails_a_page_retries_but_a_form_waits_to_be_asked(run):
    async def scenario(visitors):
        return await asyncio.gather(visitors.ask("/?fail"), visitors.ask("/?fail", form={"name": "Ana"}))

    page, form = run(scenario)
    assert (page.status, 'data-seconds="3"' in page.text) == (503, True)
    assert (form.status, "data-seconds" in form.text) == (503, False)
