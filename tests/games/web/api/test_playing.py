"""Whole matches, and each refusal, for a program that has no socket."""

import json
import random

import pytest

from accounts.notifications.inbox import mark_read, notify
from games.bots.levels import automatic_player
from games.matches.models import Match, NoClock, SlowClock
from games.matches.output import log
from games.matches.play.moves import choose_move
from games.matches.setup import seating
from games.rules.catalog import GAMES
from games.web.api.schemas.state import State
from tests.clients import Program
from tests.games.web.api.test_matches import MATCHES, program, refusal
from tests.games.web.api.test_reference import assert_described
from tests.tables import fresh, start_match

JSON = "application/json"
database = pytest.mark.django_db


def sensible(state):
    move = automatic_player(state["game"])(state["view"], [], random.Random(state["version"]))
    return {"version": state["version"], "move": move}


def listed(client, query=""):
    return client.get(f"{MATCHES}{query}").json()["matches"]


@pytest.fixture
def table(make_user):
    """A match, with the programs of whoever is to move and of the other."""
    match = start_match([make_user(), make_user()])
    mover, other = sorted(match.seated, key=lambda seat: seat is not match.seat_to_move)
    return match, program(mover.user), program(other.user)


@database
@pytest.mark.parametrize(
    ("game", "clock", "turn_left"),
    [
        ("escoba", {"days": 3}, 3 * 86400),
        ("escoba", "none", None),
        ("mentiroso", {"days": 1}, 86400),
        ("mentiroso", {"turn": 600, "reserve": 0}, 600),
    ],
)
def test_two_programs_play_a_whole_match_and_miss_no_event(make_user, game, clock, turn_left):
    players = [program(make_user()), program(make_user())]
    terms = {"game": game, "options": {"seats": 2, "target": 1}, "clock": clock}
    match_id = players[0].post(MATCHES, terms, JSON).json()["id"]
    Match.objects.update(seed="ab" * 32)
    url = f"{MATCHES}/{match_id}"
    players[1].post(f"{url}/join")
    players[0].post(f"{url}/ready", {"cut": "uno"}, JSON)
    dealt = players[1].post(f"{url}/ready", {"cut": "dos"}, JSON).json()
    assert (dealt["status"], dealt["clock"]["turn_left"]) == ("playing", pytest.approx(turn_left, abs=30))

    heard, known = [[], []], [0, 0]

    def hear(seat, answer):
        assert answer.status_code == 200, answer.text
        assert_described(State, answer.json())
        heard[seat] += answer.json()["events"]
        known[seat] = answer.json()["version"]
        return answer.json()

    while not (match := Match.objects.get()).is_over:
        [seat] = [seat for seat, client in enumerate(players) if listed(client, "?turn=mine")]
        state = hear(seat, players[seat].get(url, {"since": known[seat]}))
        hear(seat, players[seat].post(f"{url}/moves", sensible(state), JSON))

    for seat, client in enumerate(players):
        assert hear(seat, client.get(url, {"since": known[seat]}))["result"]["reason"] == "target"
        assert heard[seat] == json.loads(json.dumps([each.seen_by(seat) for each in log.after(match, 0)]))
        assert listed(client) == []
    assert players[0].get(f"{url}/record").json()["cuts"] == ["uno", "dos"]


@database
def test_the_move_that_ends_a_hand_answers_with_its_score_and_the_next_deal(table):
    match, *clients = table
    by_seat = {client.get(f"{MATCHES}/{match.id}").json()["seat"]: client for client in clients}
    while match.position.hand_number == 1:
        body = {"version": match.version, "move": choose_move(match)}
        answer = by_seat[match.position.turn].post(f"{MATCHES}/{match.id}/moves", body, JSON).json()
        match = fresh(match)
    kinds = [event["type"] for event in answer["events"]]
    assert (kinds.count("play"), answer["version"]) == (1, match.version)
    assert kinds.index("play") < kinds.index("score") < kinds.index("hand")


@database
def test_a_refused_move_has_the_sockets_code_and_changes_nothing(table, make_user, client):
    match, mover, other = table
    url, good = f"{MATCHES}/{match.id}/moves", {"version": match.version, "move": choose_move(match)}
    not_held = other.get(f"{MATCHES}/{match.id}").json()["view"]["hand"][0]
    for who, body, expected in [
        (mover, "{", (400, "bad_message")),
        (mover, "[" * 20 + "]" * 20, (400, "bad_message")),
        (mover, {"move": good["move"]}, (400, "bad_message")),
        (mover, {"version": match.version}, (400, "bad_message")),
        (mover, good | {"version": str(match.version)}, (400, "bad_message")),
        (mover, good | {"move": "7o"}, (400, "bad_message")),
        (mover, good | {"version": 10**30}, (409, "stale")),
        (mover, good | {"move": {"type": "play", "card": not_held, "capture": []}}, (400, "illegal_move")),
        (other, good, (409, "not_your_turn")),
        (program(make_user()), good, (409, "not_your_turn")),
        (client, good, (401, "unauthorized")),
    ]:
        assert refusal(who.post(url, body, JSON)) == expected, body
    assert fresh(match).revision == match.revision
    assert refusal(mover.post(f"{MATCHES}/missing/moves", good, JSON)) == (404, "not_found")

    assert mover.post(url, good, JSON).status_code == 200
    assert refusal(mover.post(url, good, JSON)) == (409, "stale")


@database
def test_ready_counts_at_an_open_slow_table_and_the_first_cut_stands(make_user):
    ana = make_user()
    match = seating.open_table(host=ana, game="escoba", clock=SlowClock(3))
    url, host = f"{MATCHES}/{match.id}/ready", program(ana)
    assert refusal(program(make_user()).post(url, {}, JSON)) == (409, "not_your_turn")
    bad = host.post(url, {"cut": "no así"}, JSON)
    assert (refusal(bad), "64" in bad.json()["message"]) == ((400, "bad_message"), True)
    for body in ({"cut": "first"}, {"cut": "second"}, ""):
        assert host.post(url, body, JSON).json()["players"][0]["ready"]
    assert match.seats.get().cut == "first"


@database
def test_resigning(table, make_user):
    match, mover, other = table
    url = f"{MATCHES}/{match.id}/resign"
    assert refusal(program(make_user()).post(url)) == (409, "not_your_turn")
    assert other.post(url).json()["result"]["reason"] == "resigned"
    assert refusal(mover.post(url)) == (409, "not_your_turn")


@database
def test_reclaiming_a_seat_lost_to_timeouts(make_user):
    ana = make_user()
    match = start_match([ana, make_user(), make_user()])
    match.seats.filter(user=ana).update(left="timed_out", left_at=match.started_at, timeouts=3)
    assert program(ana).post(f"{MATCHES}/{match.id}/reclaim").json()["players"][0]["left"] is None


@database
def test_the_list_has_the_callers_matches_with_the_soonest_deadline_first(make_user):
    ana, luis = make_user(), make_user()
    untimed, week, day, live = (
        start_match([ana, luis], clock=clock) for clock in (NoClock(), SlowClock(7), SlowClock(1), None)
    )
    start_match([luis, make_user()])
    client, in_order = program(ana), [live, day, week, untimed]

    everything = listed(client)
    assert [(row["id"], row["my_turn"]) for row in everything] == [
        (match.id, match.seat_to_move.user == ana) for match in in_order
    ]
    assert [row["time_left"] for row in everything[1:]] == pytest.approx([86400, 7 * 86400, None], abs=30)
    assert [row["id"] for row in listed(client, "?turn=mine")] == [
        row["id"] for row in everything if row["my_turn"]
    ]
    assert refusal(client.get(MATCHES, {"turn": "theirs"})) == (400, "bad_request")
    assert refusal(client.get(f"{MATCHES}/{day.id}", {"since": -1})) == (400, "bad_request")


@database
def test_the_inbox_is_the_callers_own_with_the_newest_first(make_user):
    ana, luis = make_user(), make_user()
    for about, match_id in (("old", None), ("new", "M")):
        facts = {"tournament": about}
        notify([ana.pk], "off_waiting_list", about=about, url="/", facts=facts, match_id=match_id)
    mark_read(ana.notifications.filter(about="old"))
    new, old = (
        program(ana).get("/api/v1/notifications", headers={"Accept-Language": "es"}).json()["notifications"]
    )
    assert new == {
        "id": old["id"] + 1,
        "kind": "off_waiting_list",
        "read": False,
        "text": "Sales de la lista de espera: ya tienes plaza en «new».",
        "url": "/",
        "match": "M",
    }
    assert (old["read"], old["match"]) == (True, None)
    assert program(luis).get("/api/v1/notifications").json() == {"notifications": []}


@pytest.mark.parametrize("game", GAMES)
def test_a_socket_and_a_program_without_one_hear_each_other(site, make_user, game):
    ana, luis = Program(site, make_user()), Program(site, make_user())
    match_id = ana.create(game, options={"seats": 2})
    luis.join(match_id)
    with luis.connect(match_id) as socket:
        socket.send(type="ready")
        ana.request("POST", f"matches/{match_id}/ready").raise_for_status()
        socket.until(lambda state: state["status"] == "playing")
        for _ in range(8):
            if socket.my_turn:
                socket.move()
                continue
            moved = ana.request("POST", f"matches/{match_id}/moves", json=sensible(ana.state(match_id)))
            version = moved.raise_for_status().json()["version"]
            assert socket.until(lambda state, version=version: state["version"] == version)["events"]
        ana.request("POST", f"matches/{match_id}/resign").raise_for_status()
        assert socket.until(lambda state: state["result"])["result"]["left"] == [0]
