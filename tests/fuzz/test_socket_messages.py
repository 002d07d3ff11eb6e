"""From the text of a frame to the rules, the chat and the database."""

import json
import re
from contextlib import contextmanager
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import Block, Report
from common.refusals import Refusal
from games.chat import complaints, hearing, requests, speaking
from games.chat.models import Line
from games.chat.phrases import PHRASES
from games.matches.output import audit
from games.matches.output.publishing import encode
from games.matches.play import moves
from games.matches.rule_errors import refusing_as
from games.matches.setup import seating
from games.rules.catalog import GAMES
from games.web.table import protocol
from games.web.table.chat import room_of
from tests.fuzz.damage import check_wording, damaged_json, each_replacement, spliced, texts, written
from tests.fuzz.effort import tries
from tests.games.rules.positions import simulated, through_json
from tests.tables import fresh, make_move, start_match
from tests.undoing import undone

MOVE_WORDS = ("play", "challenge", "discard", "card", "cards", "ranks", "1o", "7o", "9c", "12b", "j1", "j4")
OPTIONS = {"escoba": {"target": 1}, "mentiroso": {"seats": 3, "jokers": True}}


def frames(message, words=()):
    return damaged_json(message, words=words) | spliced(written(message), texts)


@contextmanager
def only_refusals(*codes):
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in codes:
            raise
        check_wording(refusal.message)


@cache
def turns(name):
    """The shuffle of a match, and for each type of move the positions in which it was made."""
    match, by_type = simulated(GAMES[name], OPTIONS[name], seed=1), {}
    position = GAMES[name].start(match.options, match.shuffle).position
    for played in match.moves:
        by_type.setdefault(played.move["type"], []).append((position, played.move))
        position = position.play(played.move, match.shuffle).position
    return match.shuffle, by_type


def cards_in(value):
    return set(re.findall(r"'(\d+[oceb]|j\d)'", repr(value)))


def test_the_sample_matches_have_every_type_of_move():
    assert set(turns("mentiroso")[1]) == {"play", "challenge", "discard"}


@pytest.mark.parametrize("name", GAMES)
@tries(120)
@given(data=st.data())
def test_a_move_is_refused_or_gives_a_position_that_can_be_stored(name, data):
    game, (shuffle, by_type) = GAMES[name], turns(name)
    samples = by_type[data.draw(st.sampled_from(list(by_type)))]
    position, move = samples[data.draw(st.integers(0, len(samples) - 1))]
    text = f'{{"type":"move","version":1,"move":{data.draw(frames(move, MOVE_WORDS))}}}'
    with only_refusals("bad_message", "illegal_move"), refusing_as("illegal_move"):
        if isinstance(message := protocol.read(text), protocol.MakeMove):
            parsed = game.parse_move(message.move)
            assert game.parse_move(parsed) == parsed
            step = position.play(parsed, shuffle)
            stored = {"move": parsed, "state": step.position.dump(), "log": [e.dump() for e in step.events]}
            assert json.loads(encode(stored)) == through_json(stored)
            assert step.position != position
            assert cards_in(parsed) <= cards_in(position.view(position.turn)) & cards_in(message.move)


@pytest.mark.django_db
@pytest.mark.parametrize("name", GAMES)
def test_a_refused_move_changes_nothing_and_an_accepted_one_replays(name, make_user):
    match = start_match([make_user(), make_user()], name)
    valid = {"type": "move", "version": match.version, "move": moves.choose_move(match)}

    def send(text):
        with undone():
            accepted = False
            with only_refusals("bad_message", "illegal_move", "stale"):
                if isinstance(message := protocol.read(text), protocol.MakeMove):
                    mover = match.seat_to_move.user_id
                    make_move(match_id=match.pk, user_id=mover, version=message.version, move=message.move)
                    accepted = True
            stored = fresh(match)
            assert stored.revision == match.revision + accepted
            assert not accepted or audit.problem_with(stored) is None

    for text in each_replacement(valid):
        send(text)
    tries(20)(given(frames(valid, MOVE_WORDS))(send))()


def chat(room, user, request):
    match request:
        case requests.Say(phrase, text):
            encode(hearing.line_message(room, speaking.say(room=room, user=user, phrase=phrase, text=text)))
        case requests.SetBlock(user_id, blocked=True):
            complaints.block(room=room, user=user, other_id=user_id)
        case requests.Complain(user_id, reason, note):
            complaints.report(room=room, user=user, other_id=user_id, reason=reason, note=note)


def rows_for(message):
    """What a message that was accepted must have stored."""

    def tidy(key):
        return " ".join(re.sub("[\u202a-\u202e\u2066-\u2069]", "", message.get(key, "")).split())

    match message["type"]:
        case "say":
            return {"say": [(message.get("phrase", ""), tidy("text"))]}
        case "report":
            return {"report": [(message["user"], message["reason"], tidy("note"))]}
        case "block":
            return {"block": [message["user"]]}
        case "ready":
            return {"ready": [message.get("cut", "")]}
    return {}


@pytest.mark.django_db
def test_any_other_message_is_refused_or_stored(make_user):
    ana, luis = make_user(), make_user()
    match = seating.open_table(host=ana, game="escoba")
    seating.join(match_id=match.pk, user=luis)
    room = room_of(match.pk)
    valid = [
        {"type": "say", "text": "¡Escoba!"},
        {"type": "say", "phrase": next(iter(PHRASES))},
        {"type": "report", "user": luis.pk, "reason": "other", "note": "Insulta"},
        {"type": "block", "user": luis.pk},
        {"type": "ready", "cut": "k3J9"},
    ]

    def obey(text):
        match protocol.read(text):
            case protocol.Ready(cut):
                seating.get_ready(match_id=match.pk, user_id=ana.pk, cut=cut)
            case protocol.Chat(request):
                chat(room, ana, requests.read(request))

    def stored():
        return {
            "say": list(Line.objects.values_list("phrase", "text")),
            "report": list(Report.objects.values_list("reported", "reason", "note")),
            "block": list(Block.objects.values_list("blocked", flat=True)),
            "ready": list(match.seats.filter(ready=True).values_list("cut", flat=True)),
        }

    nothing = stored()

    def send(text):
        with undone():
            expected = nothing
            with only_refusals("bad_message", "not_found", "too_long"):
                obey(text)
                expected = nothing | rows_for(json.loads(text))
            assert stored() == expected

    for message in valid:
        with undone():
            obey(written(message))
            assert stored() == nothing | rows_for(message) != nothing
        for text in each_replacement(message):
            send(text)
    words = (*requests.TYPES, "ready", "ping", "text", "phrase")
    tries(80)(given(st.one_of(frames(each, words) for each in valid))(send))()
