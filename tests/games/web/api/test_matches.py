import pytest
from django.test import Client

from accounts.tokens import issue_token
from games.matches.models import Match
from games.matches.play import leaving
from games.matches.setup import seating
from tests.tables import start_match

MATCHES = "/api/v1/matches"

pytestmark = pytest.mark.django_db


def program(user):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {issue_token(user)}"})


def refusal(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


def test_creating_a_table_seats_the_caller_and_the_bots(make_user):
    ana = program(make_user("ana"))
    body = {
        "game": "mentiroso",
        "options": {"seats": 3},
        "bots": ["casual"],
        "clock": {"turn": 5, "reserve": 0},
    }
    created = ana.post(MATCHES, body, "application/json")
    state = ana.get(f"{MATCHES}/{created.json()['id']}").json()

    assert created.status_code == 201
    assert (state["status"], state["seat"], state["view"], state["ranked"]) == ("open", 0, None, False)
    assert [player and player["name"] for player in state["players"]] == ["ana", "casual", None]
    assert state["options"] == {"seats": 3, "pack": 40, "jokers": False, "target": 1}
    assert (state["clock"]["turn"], state["clock"]["reserve"]) == (5, 0)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", (400, "bad_request")),
        ("{", (400, "bad_request")),
        ("[]", (400, "bad_request")),
        (b"\xff\xfe\xfd", (400, "bad_request")),
        pytest.param("[" * 50_000, (400, "bad_request"), id="deep"),
        pytest.param(" " * 100_000, (413, "too_large"), id="large"),
        ({"game": 3}, (400, "bad_request")),
        ({"game": "escoba", "bots": "casual"}, (400, "bad_request")),
        ({"game": "escoba", "clock": 30}, (400, "bad_request")),
        ({"game": "escoba", "clock": {"turn": "30"}}, (400, "bad_request")),
        ({"game": "escoba", "clock": {"turn": 601}}, (400, "bad_clock")),
        ({"game": "escoba", "clock": "slow"}, (400, "bad_request")),
        ({"game": "escoba", "clock": {"days": True}}, (400, "bad_request")),
        ({"game": "escoba", "clock": {"days": 2}}, (400, "bad_clock")),
        ({"game": "escoba", "clock": {"days": 0}}, (400, "bad_clock")),
        ({"game": "escoba", "clock": {"days": 10**30}}, (400, "bad_clock")),
        ({"game": "escoba", "clock": {"days": 3, "turn": 30}}, (400, "bad_clock")),
        ({"game": "mus\x00"}, (400, "bad_options")),
        ({"game": "escoba", "options": {"seats": True}}, (400, "bad_options")),
        ({"game": "escoba", "options": {"target": 10**30}}, (400, "bad_options")),
        ({"game": "escoba", "bots": ["os:system"]}, (400, "bad_bots")),
    ],
)
def test_a_bad_body_gets_a_named_error(make_user, body, expected):
    assert refusal(program(make_user()).post(MATCHES, body, "application/json")) == expected
    assert not Match.objects.exists()


def test_joining(make_user):
    match = seating.open_table(host=make_user(), game="escoba")
    luis, url = program(make_user()), f"{MATCHES}/{match.id}/join"
    assert [luis.post(url).json()["seat"] for _ in range(2)] == [1, 1]
    assert refusal(program(make_user()).post(url)) == (409, "full")

    ranked = seating.open_table(host=make_user(), game="escoba", ranked=True)
    assert refusal(luis.post(f"{MATCHES}/{ranked.id}/join")) == (403, "forbidden")


def test_anyone_may_watch_and_the_record_waits_for_the_end(client, make_user):
    ana = make_user("ana")
    match = start_match([ana], bots=["casual"])
    assert client.get(f"{MATCHES}/{match.id}").json()["view"]["hand"] == []
    assert refusal(program(ana).get(f"{MATCHES}/{match.id}/record")) == (409, "not_over")

    leaving.resign(match_id=match.id, user_id=ana.pk)
    record = client.get(f"{MATCHES}/{match.id}/record").json()
    assert (record["seed"], record["players"]) == (
        match.seed,
        [{"name": "ana"}, {"name": "casual", "bot": True}],
    )


def test_who_is_refused(client, make_user):
    match = seating.open_table(host=make_user(), game="escoba")
    assert refusal(client.post(MATCHES, {"game": "escoba"}, "application/json")) == (401, "unauthorized")
    assert refusal(client.post(f"{MATCHES}/{match.id}/join")) == (401, "unauthorized")
    for header in ("Bearer wrong", "Basic abc", "Bearer ñ"):
        assert refusal(client.get(f"{MATCHES}/{match.id}", headers={"Authorization": header}))[0] == 401

    page = Client(enforce_csrf_checks=True)
    page.force_login(make_user())
    assert refusal(page.post(f"{MATCHES}/{match.id}/join")) == (403, "forbidden")


def test_unknown_matches_routes_and_methods_are_refused_alike(client):
    assert refusal(client.get(f"{MATCHES}/missing")) == (404, "not_found")
    assert refusal(client.get(f"{MATCHES}/%00")) == (404, "not_found")
    assert refusal(client.delete(f"{MATCHES}/missing")) == (405, "method_not_allowed")
