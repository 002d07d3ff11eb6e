"""A table's chat, over real sockets to a real server."""

import json
from contextlib import ExitStack

import pytest

from accounts.models import Report
from games.chat.models import MAX_TEXT, Line
from games.chat.speaking import LIMITS
from games.matches.models import Match
from tests.clients import Program, start, whose_turn
from tests.running_site import http


@pytest.fixture
def people(site, make_user):
    return [Program(site, make_user()) for _ in range(3)]


@pytest.fixture
def listen():
    """Open a socket that asks for the chat. Its `log` is the answer."""
    with ExitStack() as stack:

        def listen(program, match_id, **headers):
            socket = stack.enter_context(program.connect(match_id, **headers))
            socket.program = program
            socket.send(type="listen")
            socket.log = socket.next_of_type("chat_log")
            return socket

        yield listen


@pytest.fixture
def table(people, listen):
    """Two players of a match under way, and a spectator."""
    match_id = people[0].create()
    people[1].join(match_id)
    sockets = [listen(program, match_id) for program in people]
    start(*sockets[:2])
    return sockets


def say(socket, **words):
    socket.send(type="say", **words)
    while (line := hear(socket))["user"] != socket.program.user.pk:
        pass
    return line


def hear(socket):
    return socket.next_of_type("chat_line")["line"]


def texts(log):
    return [line["text"] for line in log["lines"]]


def test_a_phrase_travels_as_a_key_and_each_reads_it_in_their_language(table, listen):
    ana, luis, _ = table
    spanish = listen(luis.program, luis.state["id"], **{"Accept-Language": "es"})
    said = say(ana, phrase="good_luck")
    assert hear(luis) == hear(spanish) == said
    assert (said["name"], said["seat"], said["text"]) == (ana.program.user.username, 0, None)
    assert [socket.log["phrases"][said["phrase"]] for socket in (luis, spanish)] == ["Good luck!", "¡Suerte!"]


def test_chat_survives_a_reconnect_and_makes_no_move_stale(table, listen):
    mover = whose_turn(*table[:2])
    version = mover.state["version"]
    say(table[0], text=" <b>hola</b>\n\u202e🙂 ")
    say(table[1], text="ñ" * MAX_TEXT)
    assert mover.move()["version"] == version + 1
    assert texts(listen(mover.program, mover.state["id"]).log) == ["<b>hola</b> 🙂", "ñ" * MAX_TEXT]


def test_a_program_that_never_asks_for_chat_gets_none(table):
    ana, luis, _ = table
    with luis.program.connect(luis.state["id"]) as old:
        say(ana, text="hola")
        ana.send(type="resign")
        old.until(lambda state: state["result"])
    assert {message["type"] for message in old.heard} == {"state"}


def test_players_get_the_spectators_chat_only_when_the_match_ends(site, table, listen):
    ana, luis, watcher = table
    stranger = listen(Program(site), ana.state["id"])
    say(watcher, text="play the seven")
    assert (hear(stranger)["text"], stranger.log["may_say"]) == ("play the seven", "nothing")
    say(luis, text="hola")
    assert hear(ana)["text"] == hear(watcher)["text"] == "hola"
    back = listen(ana.program, ana.state["id"])
    frames = json.dumps(ana.heard + luis.heard + back.heard)
    assert "play the seven" not in frames
    assert watcher.program.user.username not in frames

    luis.send(type="resign")
    assert texts(ana.next_of_type("chat_log")) == ["play the seven", "hola"]
    say(watcher, text="told you")
    assert hear(ana)["text"] == "told you"


def test_a_spectator_who_sits_down_stops_hearing_the_others(people, listen):
    match_id = people[0].create()
    host, newcomer, watcher = (listen(program, match_id) for program in people)
    say(watcher, text="before")
    assert hear(newcomer)["text"] == "before"
    newcomer.program.join(match_id)
    say(watcher, text="after")
    assert texts(newcomer.next_of_type("chat_log")) == []
    say(host, text="welcome")
    assert hear(newcomer)["text"] == "welcome"
    assert '"after"' not in json.dumps(newcomer.heard)


@pytest.mark.parametrize(
    ("ranked", "seats", "may_say"), [(True, 3, "phrases"), (True, 2, "anything"), (False, 3, "anything")]
)
def test_ranked_tables_of_three_or_more_allow_only_phrases(people, listen, ranked, seats, may_say):
    match_id = people[0].create(options={"seats": seats})
    Match.objects.filter(pk=match_id).update(ranked=ranked)
    for socket in [listen(program, match_id) for program in people[:2]]:
        assert socket.log["may_say"] == may_say
        if may_say == "phrases":
            socket.send(type="say", text="I hold the seven")
            assert socket.error() == "phrases_only"
        else:
            assert say(socket, text="hola")["text"] == "hola"
        assert say(socket, phrase="hello")["phrase"] == "hello"


def test_the_rate_limit_holds_across_tabs_and_tables_and_spares_moves(table, listen):
    mover = whose_turn(*table[:2])
    tabs = [mover, listen(mover.program, mover.state["id"]), listen(mover.program, mover.program.create())]
    [(limit, _), *_] = LIMITS
    for tab in tabs * limit:
        tab.send(type="say", phrase="hello")
    for tab in tabs:
        tab.send(type="ping")
        tab.next_of_type("pong")
    errors = [message for tab in tabs for message in tab.heard if message["type"] == "error"]
    assert Line.objects.filter(author=mover.program.user).count() == limit
    assert [(error["code"], error["about"]) for error in errors] == [("rate_limited", "chat")] * 2 * limit
    assert mover.move()


def test_a_block_works_both_ways_is_stored_and_can_be_undone_elsewhere(table, listen):
    ana, luis, watcher = table
    luis_id = luis.program.user.pk
    say(luis, text="rude")
    ana.send(type="block", user=luis_id)
    assert texts(ana.next_of_type("chat_log")) == []
    say(luis, text="ruder")
    say(ana, text="peace")
    assert [hear(watcher)["text"] for _ in range(3)] == ["rude", "ruder", "peace"]
    say(luis, text="hello?")
    assert "ruder" not in json.dumps(ana.heard)
    assert "peace" not in json.dumps(luis.heard)

    elsewhere = listen(ana.program, ana.program.create())
    assert [(person["user"], person["blocked"]) for person in elsewhere.log["people"]] == [(luis_id, True)]
    elsewhere.send(type="unblock", user=luis_id)
    assert elsewhere.next_of_type("chat_log")["people"] == []
    assert texts(listen(ana.program, ana.state["id"]).log) == ["rude", "ruder", "peace", "hello?"]


def test_a_report_needs_no_words_and_a_second_adds_what_the_server_heard_since(table):
    ana, luis, _ = table
    [person] = ana.log["people"]
    ana.send(type="report", user=person["user"], reason="cheating")
    ana.next_of_type("chat_reported")
    say(luis, text="an insult")
    for _ in range(2):
        ana.send(type="report", user=person["user"], reason="abuse", note="See", evidence="forged")
        ana.next_of_type("chat_reported")

    [report] = Report.objects.filter(reported=luis.program.user)
    assert (report.reason, report.page) == ("cheating", f"/matches/{ana.state['id']}/")
    assert (report.reporter, report.note) == (ana.program.user, "[Insults or harassment] See")
    assert report.evidence[20:] == f"{luis.program.user.username}: “an insult”"

    for letter in "abcd":
        ana.send(type="report", user=person["user"], reason="cheating", note=letter * 500)
    assert ana.error() == "too_long"
    report.refresh_from_db()
    assert report.note.endswith("c" * 500)


def test_bad_requests_get_a_named_error_and_store_nothing(site, table, listen):
    ana, luis, _ = table
    me, him, silent = (socket.program.user.pk for socket in table)
    for message, code in [
        ({"type": "say"}, "bad_message"),
        ({"type": "say", "text": "a", "phrase": "hello"}, "bad_message"),
        ({"type": "say", "phrase": ["hello"]}, "bad_message"),
        ({"type": "say", "text": 7}, "bad_message"),
        ({"type": "say", "text": " \u200b\n"}, "bad_message"),
        ({"type": "say", "text": "a\x00"}, "bad_message"),
        ({"type": "say", "text": "\ud800"}, "bad_message"),
        ({"type": "say", "text": "a" * (MAX_TEXT + 1)}, "too_long"),
        ({"type": "block", "user": True}, "bad_message"),
        ({"type": "unblock", "user": 10**30}, "bad_message"),
        ({"type": "block", "user": me}, "not_found"),
        ({"type": "report", "user": silent, "reason": "spam"}, "not_found"),
        ({"type": "report", "user": him, "reason": "luck"}, "bad_message"),
        ({"type": "report", "user": him, "reason": "spam", "note": "a" * 501}, "too_long"),
    ]:
        ana.send(**message)
        assert ana.error() == code, message

    visitor = listen(Program(site), ana.state["id"])
    for kind in ("say", "block", "unblock", "report"):
        visitor.send(type=kind, phrase="hello", user=him, reason="spam")
        assert visitor.error() == "unauthorized"
    assert texts(listen(Program(site), ana.state["id"]).log) == []
    assert not luis.program.user.reports.exists()
    assert not luis.program.user.blocked_by.exists()


def test_a_new_display_name_reaches_the_chats_that_are_open(table, site, client):
    speaker, _, spectator = table
    say(speaker, text="hola")
    client.force_login(speaker.program.user)
    token = "t" * 32
    headers = {
        "Cookie": f"{client.cookies.output(attrs=[], header='').strip()}; csrftoken={token}",
        "X-CSRFToken": token,
    }
    http.post(f"{site.url}/accounts/name/", headers=headers, data={"display_name": "Ana Belén"})
    [line] = spectator.next_of_type("chat_log")["lines"]
    assert (line["name"], line["display_name"]) == (speaker.program.user.username, "Ana Belén")
