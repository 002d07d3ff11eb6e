"""The live table, over real sockets to a real server."""

import json
import re

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosedOK, InvalidStatus

from games.matches.models import Match, Seat
from games.matches.play import leaving, moves, presence
from games.matches.play.changes import locked
from games.rules.verify import verify_record
from games.web.table.protocol import BURST
from tests.clients import Program, play_out, start, whose_turn
from tests.tables import make_move, play_turn


@pytest.fixture
def ana(site, make_user):
    return Program(site, make_user())


@pytest.fixture
def luis(site, make_user):
    return Program(site, make_user())


@pytest.fixture
def table(ana, luis):
    """The sockets of two players of Escoba: the one to move, then the other."""
    match_id = ana.create()
    luis.join(match_id)
    with ana.connect(match_id) as first, luis.connect(match_id) as second:
        start(first, second)
        first.program, second.program = ana, luis
        yield (first, second) if first.my_turn else (second, first)


def cards_in(message):
    return set(re.findall(r'"(\d{1,2}[oceb]|j\d)"', json.dumps(message)))


@pytest.mark.parametrize("game", ["escoba", "mentiroso"])
def test_everyone_hears_exactly_their_own_view_and_log(site, ana, luis, game):
    match_id = ana.create(game)
    with ana.connect(match_id) as first, Program(site).connect(match_id) as spectator:
        luis.join(match_id)
        with luis.connect(match_id) as second:
            start(first, second)
            play_out(first, second)
        spectator.until(lambda state: state["result"])

    record = Program(site).request("GET", f"matches/{match_id}/record").json()
    verify_record(record)
    assert (record["commitment"], record["result"]) == (first.heard[0]["commitment"], first.state["result"])

    match = Match.objects.get(pk=match_id)
    steps = [match.rules.start(match.options, match.shuffle)]
    for row in match.moves.all():
        steps.append(steps[-1].position.play(row.move, match.shuffle))
    for seat, socket in [(0, first), (1, second), (None, spectator)]:
        assert socket.events == [event.seen_by(seat) for step in steps for event in step.events]
        for state in socket.heard:
            assert record["seed"] not in json.dumps(state)
            assert not cards_in({**state, "view": None, "events": None})
            if state["view"]:
                assert state["view"] == steps[state["version"] - match.start_version].position.view(seat)


def test_a_move_from_two_tabs_is_played_once_and_both_show_it(table):
    mover, _ = table
    version, move = mover.state["version"], mover.sensible_move()
    with mover.program.connect(mover.state["id"]) as tab:
        for socket in (mover, tab):
            socket.send(type="move", version=version, move=move)
            socket.send(type="ping")
        for socket in (mover, tab):
            socket.next_of_type("pong")
            while socket.state["version"] == version:
                socket.receive()
            assert socket.state["version"] == version + 1
    assert [message["code"] for message in mover.heard + tab.heard if message["type"] == "error"] == ["stale"]


def test_coming_back_gives_the_table_as_it_was_with_the_hands_whole_log(table):
    leaver, stayer = table
    for _ in range(5):
        whose_turn(*table).move()
    whose_turn(*table)
    leaver.connection.close()
    stayer.until(lambda state: not state["players"][leaver.state["seat"]]["present"])

    with leaver.program.connect(leaver.state["id"]) as back:
        assert (back.state["view"], back.events) == (leaver.state["view"], leaver.events)
        assert stayer.until(lambda state: all(player["present"] for player in state["players"]))
    assert leaver.program.state(leaver.state["id"])["events"] == leaver.events


def test_connecting_again_reclaims_a_seat_lost_to_timeouts(table):
    _, waiting = table
    seat = Seat.objects.get(match=waiting.state["id"], number=waiting.state["seat"])
    Seat.objects.filter(pk=seat.pk).update(left="timed_out", timeouts=3)
    with waiting.program.connect(seat.match_id) as back:
        assert back.state["players"][seat.number]["left"] is None


def test_a_spectator_who_takes_a_seat_becomes_a_player(ana, luis):
    match_id = ana.create()
    with ana.connect(match_id) as host, luis.connect(match_id) as watcher:
        assert watcher.state["seat"] is None
        luis.join(match_id)
        start(host, watcher)
    assert (watcher.state["seat"], len(watcher.state["view"]["hand"])) == (1, 3)


def test_a_socket_that_missed_an_update_catches_up_by_itself(table):
    mover, other = table
    # An outage moves the deadlines like this, and tells nobody.
    match = Match.objects.get(pk=mover.state["id"])
    Match.objects.filter(pk=match.pk).update(revision=match.revision + 5, turn_seconds=77)
    assert other.until(lambda state: state["clock"]["turn"] == 77)["events"] == []


def test_a_socket_that_missed_a_move_and_the_end_hears_of_both(table):
    mover, other = table
    # Made in this process, whose messages don't reach the site.
    who = {"match_id": mover.state["id"], "user_id": mover.program.user.pk}
    version, move = mover.state["version"], mover.sensible_move()
    make_move(**who, version=version, move=move)
    [event] = other.until(lambda state: state["version"] > version)["events"]
    assert event["card"] == move["card"]
    leaving.resign(**who)
    assert other.until(lambda state: state["result"])["result"]["reason"] == "resigned"


def test_a_missed_move_comes_with_the_next_one(table):
    mover, other = table
    match = play_turn(Match.objects.get(pk=mover.state["id"]))  # in this process, so nobody is told
    other.send(type="move", version=match.version, move=moves.choose_move(match))
    for socket in table:
        socket.until(lambda state: state["version"] > match.version)
        played = [event["card"] for event in socket.events if event["type"] == "play"]
        assert played == [row.move["card"] for row in match.moves.all()]


def test_nothing_that_a_spectator_sends_needs_the_players_lock(site, make_user, table):
    mover, _ = table
    with Program(site, make_user()).connect(mover.state["id"]) as spectator, locked(mover.state["id"]):
        spectator.send(type="ready", cut="")
        spectator.send(type="reclaim")
        spectator.send(type="resign")
        spectator.send(type="move", version=mover.state["version"], move=mover.sensible_move())
        assert [spectator.error(), spectator.error()] == ["not_your_turn"] * 2


def test_a_visit_that_was_given_up_for_lost_is_made_again(table):
    mover, other = table
    seat = Seat.objects.get(match=mover.state["id"], number=mover.state["seat"])
    presence.depart(channel=seat.visits.get().channel)
    other.next_of_type("state")  # absent, unless a renewal has already brought the seat back
    other.until(lambda state: state["players"][seat.number]["present"])
    assert seat.visits.count() == 1


def test_a_socket_whose_match_is_deleted_is_closed_quietly(ana):
    with ana.connect(ana.create()) as socket:
        Match.objects.filter(pk=socket.state["id"]).delete()
        with pytest.raises(ConnectionClosedOK):
            socket.next_of_type("error")


def test_bad_input_gets_a_named_error_and_changes_nothing(site, table):
    mover, other = table
    version, card = mover.state["version"], mover.state["view"]["hand"][0]
    on_table = (mover.state["view"]["table"] or [card])[0]

    def move(version=version, **keys):
        return json.dumps(
            {"type": "move", "version": version, "move": {"type": "play", "capture": [], **keys}}
        )

    for text, code in [
        ("{", "bad_message"),
        ("[]", "bad_message"),
        ("[" * 4000, "bad_message"),
        (b"{}", "bad_message"),
        (json.dumps({"type": "ping", "padding": "x" * 200_000}), "bad_message"),
        ('{"type": ["move"]}', "bad_message"),
        ('{"type": "ready", "cut": "ñ"}', "bad_message"),
        ('{"type": "ready", "cut": "a\\n"}', "bad_message"),
        (move(version=True, card=card), "bad_message"),
        (move(card=7), "bad_message"),
        (move(card="\ud800\x00"), "bad_message"),
        (move(version=version - 1, card=card), "stale"),
        (move(version=10**30, card=card), "stale"),
        (move(card=other.state["view"]["hand"][0]), "illegal_move"),
        (move(card=card, capture=[on_table, on_table]), "illegal_move"),
    ]:
        mover.connection.send(text)
        assert mover.error() == code, text[:80]
    with Program(site).connect(mover.state["id"]) as spectator:
        for socket in (other, spectator):
            socket.connection.send(move(card=card))
            assert socket.error() == "not_your_turn"
        spectator.send(type="resign")
        assert spectator.error() == "not_your_turn"
    assert mover.move()["version"] == version + 1


def test_a_flood_is_limited_but_a_legal_move_never_is(table):
    mover, _ = table
    version = mover.state["version"]
    for _ in range(5 * BURST):
        mover.connection.send("{")
    mover.send(type="move", version=version, move=mover.sensible_move())
    codes = [mover.error() for _ in range(5 * BURST)]

    assert set(codes[: BURST - 1]) == {"bad_message"}  # `ready` took one
    assert "rate_limited" in codes
    assert mover.until(lambda state: state["version"] > version)


def test_errors_come_in_the_callers_language(ana):
    with ana.connect(ana.create(), **{"Accept-Language": "es"}) as socket:
        socket.connection.send("{")
        assert socket.next_of_type("error")["message"] == "El mensaje no es JSON válido."


def test_a_cookie_counts_only_from_our_own_pages(site, ana):
    match_id, browser = ana.create(), Client()
    browser.force_login(ana.user)
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"}

    with Program(site).connect(match_id, Origin=site.url, **cookie) as socket:
        assert socket.state["seat"] == 0
    with Program(site).connect(match_id, **cookie) as socket:
        assert socket.state["seat"] is None
    for origin in ("https://elsewhere.example", f"http://127.0.0.1:{site.port + 1}", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            Program(site).connect(match_id, Origin=origin, **cookie)


def test_a_bad_token_or_an_unknown_match_is_refused(site, ana):
    with pytest.raises(InvalidStatus, match="403"):
        Program(site).connect(ana.create(), Authorization="Bearer wrong")
    for match_id in ("missing", "a/b", "%00"):
        with pytest.raises(InvalidStatus, match="403"):
            ana.connect(match_id)
