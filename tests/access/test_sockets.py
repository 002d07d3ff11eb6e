"""Sends each kind of message as everyone, over real sockets, against `table/sockets.py`."""

import json
from contextlib import ExitStack
from itertools import product
from typing import get_args

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.models import Block, Report
from accounts.moderation.suspension import suspend
from accounts.personal_data import delete_account
from accounts.tokens import issue_token
from config.sockets import routes
from games.chat.models import Bookmark, Line
from games.chat.requests import TYPES as CHAT_TYPES
from games.matches.models import Clock, Seat, SlowClock
from games.matches.play import moves
from games.matches.setup import seating
from games.rules.catalog import GAMES
from games.web.table import protocol
from tests.access.rows import CO_ORGANISER, EVERYONE, MODERATOR, OTHER, PLAYER, PROGRAM
from tests.access.table.sockets import MESSAGES, SOCKETS
from tests.access.world import cards_in, hidden_cards, session_of
from tests.clients import Socket
from tests.club import set_site
from tests.tables import fresh, play_turn

ROLES = EVERYONE - CO_ORGANISER - MODERATOR
OPTIONS = GAMES["escoba"].options({"seats": 3})
FIELDS = {"cut": "k3J9", "version": 0, "text": "Hola", "reason": "spam", "line": 2**62}


@pytest.fixture
def people(site, make_user):
    special = {"guest": {"is_guest": True}, "superuser": {"is_staff": True, "is_superuser": True}}
    roles = ["guest", "player", "other", "organiser", "superuser", "third"]
    return {role: make_user(**special.get(role, {})) for role in roles}


def page_of(site, user):
    return {"Origin": site.url, "Cookie": f"sessionid={session_of(user)}"}


def program_of(user):
    return {"Authorization": f"Bearer {issue_token(user)}"}


def table_for(kind, people):
    """At the stage where this kind of message can work."""
    seated = [people[role] for role in ("player", "other", "third")]
    clock = SlowClock(1) if kind == "read" else Clock(600, 0)
    match = seating.create_match(game="escoba", options=OPTIONS, clock=clock, players=seated)
    if kind != "ready":
        for user in seated:
            seating.get_ready(match_id=match.id, user_id=user.pk, cut="")
        match = fresh(match)
        while match.seat_to_move.number:
            match = play_turn(match)
    return match


def stored(match, third):
    return {
        "match": fresh(match).status,
        "seats": list(match.seats.values_list("user", "ready", "left")),
        "moves": match.moves.count(),
        "lines": Line.objects.filter(room__endswith=match.id).count(),
        "bookmarks": Bookmark.objects.filter(room__endswith=match.id).count(),
        "blocks": Block.objects.filter(blocked=third).count(),
        "reports": Report.objects.filter(reported=third).count(),
    }


def try_message(socket, kind, match, people):
    """What changed, and the types of the answers."""
    third = people["third"]
    message = {**FIELDS, "type": kind, "user": third.pk}
    if kind == "move":
        message |= {"version": match.version, "move": moves.choose_move(match)}
    if kind == "reclaim":  # only now, since connecting reclaims too
        match.seats.filter(number=0).update(left=Seat.Left.TIMED_OUT, left_at=timezone.now())
    if kind == "unblock":
        Block.objects.create(blocker=people["player"], blocked=third)
    if kind == "read":
        Line.objects.create(room=f"match.{match.id}", author=third, spectator=False, text="Hola")
    before = stored(match, third)
    socket.send(**message)
    # A socket obeys in order, so this one's refusal comes after all that the first has done.
    socket.send(type="the end")
    while socket.receive().get("code") != "bad_message":
        pass
    assert "no known type" in socket.heard[-1]["message"]
    after = stored(match, third)
    match.seats.filter(left=Seat.Left.TIMED_OUT).update(left="", left_at=None)
    Block.objects.filter(blocked=third).delete()
    Report.objects.filter(reported=third).delete()
    Bookmark.objects.filter(room__endswith=match.id).delete()
    return {name for name in before if before[name] != after[name]}, {each["type"] for each in socket.heard}


def test_the_table_has_every_socket_and_every_kind_of_message():
    assert {str(route.pattern) for route in routes} == SOCKETS.keys()
    kinds = {message.type for message in MESSAGES}
    read = {type(protocol.read(json.dumps({**FIELDS, "type": kind}))) for kind in kinds}
    assert read == set(get_args(protocol.Message))
    assert kinds >= set(CHAT_TYPES)


def test_everyone_can_send_what_the_table_says_and_hears_no_hidden_card(site, people):
    headers = {role: page_of(site, user) for role, user in people.items()}
    headers |= {"visitor": {"Origin": site.url}, "program": program_of(people["player"])}
    for message in MESSAGES:
        match = None
        for role in sorted(ROLES, key=lambda role: (role in message.who, role)):
            match = match or table_for(message.type, people)
            with Socket(site, match.id, headers[role]) as socket:
                changed, answers = try_message(socket, message.type, match, people)
            if role not in message.who:
                assert not changed, (message, role)
            elif message.changes:
                assert message.changes in changed, (message, role, socket.heard[1:])
            else:
                assert (changed, message.answer in answers) == (set(), True), (message, role)
            match = fresh(match)
            if match.status == "playing":
                hidden = hidden_cards(match, [PLAYER | PROGRAM, OTHER])
                assert all(role in hidden[card] for card in cards_in(socket.heard) & hidden.keys())
                assert match.seed not in str(socket.heard)
            if changed & {"seats", "moves"}:
                match = None


def test_a_cookie_counts_only_from_the_sites_own_origin(site, people):
    match, page = table_for("move", people), page_of(site, people["player"])
    with Socket(site, match.id, page) as own, Socket(site, match.id, {"Cookie": page["Cookie"]}) as bare:
        assert (own.state["seat"], bare.state["seat"]) == (0, None)
    others = [
        "https://elsewhere.invalid",
        "null",
        "",
        f"http://127.0.0.1:{site.port + 1}",
        f"{site.url}.invalid",
    ]
    for origin in others:
        with pytest.raises(InvalidStatus, match=r"40[03]"):
            Socket(site, match.id, page | {"Origin": origin})


@pytest.mark.parametrize("end", [suspend, delete_account])
def test_an_ended_account_is_a_visitor_and_its_token_is_refused(site, people, end):
    match, player = table_for("move", people), people["player"]
    page, program = page_of(site, player), program_of(player)
    end(player)
    with Socket(site, match.id, page) as socket:
        assert socket.state["seat"] is None
        assert try_message(socket, "say", match, people)[0] == set()
    with pytest.raises(InvalidStatus, match="403"):
        Socket(site, match.id, program)


def test_any_other_address_is_refused(site, people):
    for path in ("ws/", "admin/", "ws/matches/unknown/"):
        with pytest.raises(InvalidStatus, match="403"):
            connect(
                f"ws://127.0.0.1:{site.port}/{path}",
                additional_headers=page_of(site, people["superuser"]),
                proxy=None,
            )


def test_a_site_that_closes_to_outsiders_ends_their_sockets_and_opens_no_more(own_site, make_user):
    site, member, guest = own_site, make_user(), make_user(is_guest=True)
    match = seating.open_table(host=member, game="escoba")
    paths = [f"ws/matches/{match.id}/", "ws/page/?feed=tables:guest"]
    outsiders = [{}, {"Origin": site.url}, page_of(site, guest)]

    with ExitStack() as stack:

        def open_all(callers):
            addresses = [f"ws://127.0.0.1:{site.port}/{path}" for path in paths]
            return [
                stack.enter_context(connect(address, additional_headers=headers, proxy=None))
                for address, headers in product(addresses, callers)
            ]

        before = open_all([*outsiders, program_of(guest)])
        members = open_all([page_of(site, member), program_of(member)])
        assert all(member.username in socket.recv(10) for socket in before)
        set_site(members_only=True)
        for socket in before:
            assert until_closed(socket)[1] == 4001
        for socket in open_all(outsiders):
            [error], code = until_closed(socket)
            assert (error["code"], code) == ("unauthorized", 4029)
        for socket in members + open_all([page_of(site, member), program_of(member)]):
            socket.send(json.dumps({"type": "ping"}))
            while json.loads(socket.recv(10))["type"] != "pong":
                pass


def until_closed(socket):
    heard = []
    try:
        while True:
            heard.append(json.loads(socket.recv(30)))
    except ConnectionClosed as closed:
        return heard, closed.rcvd.code
