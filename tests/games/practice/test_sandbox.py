import json
from base64 import urlsafe_b64decode
from dataclasses import replace
from random import Random

import pytest
from django.conf import settings

from games.bots.levels import automatic_player
from games.practice import playing
from games.practice.sandbox import Sandbox
from games.rules.catalog import GAMES
from games.rules.shuffle import Shuffle

pytestmark = pytest.mark.django_db

SHUFFLE = Shuffle(bytes(32), ("", ""))
FIRST = 1 - SHUFFLE.first_dealer()


def start(game="escoba", *, seat=FIRST, level="casual", target=1):
    return Sandbox.at(GAMES[game], GAMES[game].options({"target": target}), SHUFFLE, seat=seat, level=level)


def a_move(game, view):
    return automatic_player(game)(view, [], Random(1))


def test_a_visitor_plays_a_match_out_and_sees_only_their_own_cards(client):
    message = start().message(whole_log=True)
    while not (state := message["state"])["result"]:
        position = Sandbox.from_token(message["token"]).position
        assert not [
            card for card in (*position.hands[1 - FIRST], *position.stock) if f'"{card}"' in json.dumps(state)
        ]
        if state["view"]["turn"] == FIRST:
            move = json.dumps(a_move("escoba", state["view"]))
            message = client.post("/practice/move/", {"token": message["token"], "move": move}).json()
        else:
            message = client.post("/practice/reply/", {"token": message["token"]}).json()
    assert (state["version"], state["status"]) == (36, "finished")
    assert client.post("/practice/reply/", {"token": message["token"]}).status_code == 409


@pytest.mark.parametrize("game", GAMES)
def test_a_token_keeps_everything_and_shows_nothing(game):
    sandbox = start(game)
    sandbox = sandbox.after(a_move(game, sandbox.view))
    assert Sandbox.from_token(sandbox.token()) == replace(sandbox, events=[])
    assert b"hands" not in urlsafe_b64decode(sandbox.token())


def test_the_log_starts_again_with_each_hand():
    sandbox = start(target=21)
    while sandbox.position.hand_number == 1:
        sandbox = sandbox.after(sandbox.position.view(sandbox.position.turn)["legal"][0])
    assert [event["type"] for event in sandbox.events][:3] == ["play", "score", "hand"]
    assert sandbox.log == sandbox.events[2:]


def test_the_longest_hand_still_fits_in_a_request():
    game, rng = GAMES["mentiroso"], Random(1)
    options = game.options({"seats": 5, "pack": 48, "jokers": True})
    sandbox = Sandbox.at(game, options, Shuffle(bytes(32), ("",) * 5), seat=0)
    while sandbox.position.turn is not None:
        view = sandbox.position.view(sandbox.position.turn)
        if view["discarding"]:
            move = {"type": "discard", "ranks": []}
        elif view["pile"]:
            move = {"type": "challenge"}
        else:
            cards = rng.sample(view["hand"], min(3, max(1, len(view["hand"]) - 1)))
            move = {"type": "play", "cards": cards, "claim": rng.randint(1, 12)}
        sandbox = sandbox.after(move)
    assert sandbox.position.plays == 1000
    assert len(sandbox.token()) < settings.DATA_UPLOAD_MAX_MEMORY_SIZE - 1000


@pytest.mark.parametrize(
    ("route", "fields", "code"),
    [
        ("move", {"token": ""}, "altered"),
        ("reply", {"token": "ñ" * 200}, "altered"),
        ("move", {"move": "{"}, "bad_message"),
        ("move", {"move": "[" * 5000}, "bad_message"),
        ("move", {"move": '{"type": "play", "card": "99o", "capture": []}'}, "bad_message"),
        ("move", {"move": '{"type": "play", "card": "7o", "capture": ["7o"]}'}, "illegal_move"),
        ("reply", {}, "not_your_turn"),
    ],
)
def test_bad_requests_are_refused_by_name(client, route, fields, code):
    assert client.post(f"/practice/{route}/", {"token": start().token()} | fields).json()["code"] == code


def test_nobody_moves_for_the_bot(client):
    fields = {"token": start(seat=1 - FIRST).token(), "move": json.dumps(start().view["legal"][0])}
    assert client.post("/practice/move/", fields).json()["code"] == "not_your_turn"


def test_a_bot_that_thinks_is_rate_limited(client, monkeypatch):
    monkeypatch.setattr(playing, "THOUGHTS", replace(playing.THOUGHTS, times=1))
    fields = {"token": start(seat=1 - FIRST, level="expert").token()}
    assert client.post("/practice/reply/", fields).json()["state"]["version"] == 1
    assert client.post("/practice/reply/", fields).status_code == 429
