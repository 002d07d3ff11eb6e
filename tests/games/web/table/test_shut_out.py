"""The test's process changes only the database, so no message tells the site to close these sockets."""

from contextlib import ExitStack

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from accounts.moderation import suspension
from accounts.personal_data import delete_account
from tests.clients import Program, start


def page_of(site, user, match_id):
    client = Client()
    client.force_login(user)
    cookie = f"sessionid={client.cookies['sessionid'].value}"
    return client, Program(site).connect(match_id, Cookie=cookie, Origin=site.url)


def close_code(socket):
    with pytest.raises(ConnectionClosedError) as closed:
        socket.next_of_type("nothing")
    return closed.value.rcvd.code


def test_a_socket_closes_when_what_let_it_in_ends_and_no_other_does(site, make_user):
    ana, cheat, forgiven, robbed, leaver = (make_user() for _ in range(5))
    kept, revoked = Program(site, ana), Program(site, ana)
    match_id = kept.create()
    cheats_program = Program(site, cheat)
    (rival := Program(site, make_user())).join(match_id)
    with ExitStack() as stack:
        spared = [kept.connect(match_id), page_of(site, ana, match_id)[1], Program(site).connect(match_id)]
        logged_out, tab = page_of(site, ana, match_id)
        doomed = [*(program.connect(match_id) for program in (rival, cheats_program, revoked)), tab]
        doomed += [page_of(site, user, match_id)[1] for user in (cheat, forgiven, robbed, leaver)]
        for socket in spared + doomed:
            stack.enter_context(socket)
        start(spared[0], doomed[0])

        suspension.suspend(cheat)
        suspension.suspend(forgiven)
        suspension.restore(forgiven)
        ana.tokens.latest("pk").delete()
        rival.user.tokens.all().delete()
        logged_out.logout()
        robbed.set_password("otra distinta")
        robbed.save()
        delete_account(leaver)

        assert [close_code(socket) for socket in doomed] == [4001] * len(doomed)
        spared[0].until(lambda state: not state["players"][1]["present"])
        for socket in spared:
            socket.send(type="ping")
            socket.next_of_type("pong")
    for program in (cheats_program, revoked):
        with pytest.raises(InvalidStatus, match="403"):
            program.connect(match_id)


def test_a_pages_socket_speaks_the_accounts_language(site, make_user):
    match_id = Program(site, make_user()).create()
    with page_of(site, make_user(language="es"), match_id)[1] as socket:
        socket.send(type="nonsense")
        assert "mensaje" in socket.next_of_type("error")["message"]
