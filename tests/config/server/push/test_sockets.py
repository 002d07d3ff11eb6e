"""Feeds on real sockets. Without Redis, the tests' own writes reach the site by its checks alone."""

import pytest

from accounts.moderation.suspension import suspend
from config.server.push.sockets import MAX_FEEDS
from games.matches.play.finish import abort
from games.web.matchmaking import invitations
from games.web.table.protocol import BURST
from tests.clients import Program
from tests.feeds import PageSocket


def challenge(sender, recipient):
    return invitations.challenge(sender=sender, name=recipient.username, game="escoba", ranked=False)


def test_a_notice_comes_and_goes_in_the_pages_language_and_to_its_user_alone(site, make_user):
    ana, luis, other = make_user(), make_user(), make_user()
    with PageSocket(site, "notices", user=luis, language="es") as page:
        assert page.html() == ""
        invitation = challenge(ana, luis)
        assert "Aceptar" in page.html()
        with PageSocket(site, "notices", user=other) as others_page:
            assert others_page.html() == ""
        invitations.decline(invitation_id=invitation.pk, user=luis)
        assert page.html() == ""


def test_the_lobby_catches_up_and_then_is_sent_what_changes(site, make_user):
    host = Program(site, make_user())
    tables = [host.create(), host.create()]
    with PageSocket(site, "tables:guest@0123456789abcdef") as page:
        assert tables[0] in page.html()
        tables.append(host.create())
        html = page.html_with(tables[2])
        assert "patch" in page.heard[-1]
        with PageSocket(site, "tables:guest") as newcomer:
            rows = [each.partition("</section>")[0] for each in (html, newcomer.html())]
        assert rows[0] == rows[1]
    for match_id in tables:
        abort(match_id=match_id)


def test_a_tables_socket_carries_feeds_only_when_asked(site, make_user):
    ana, luis = make_user(), make_user()
    match_id = Program(site, luis).create()
    challenge(ana, luis)
    with (
        Program(site, luis).connect(match_id) as program,
        PageSocket(site, "notices", user=luis, path=f"/ws/matches/{match_id}/") as page,
    ):
        assert "challenges you" in page.html()
        assert page.heard[0]["type"] == "state"
        program.send(type="ping")
        program.next_of_type("pong")
        assert {message["type"] for message in program.heard} == {"state", "pong"}
    abort(match_id=match_id)


@pytest.mark.parametrize("feed", ["notices", "unknown", "tables", "tables:x", "invitation:²", "invitation:1"])
def test_a_visitor_is_refused_what_is_personal_or_malformed(site, feed):
    with PageSocket(site, feed, language="xx", zone="../x") as page:
        assert page.receive() == {"type": "feed", "feed": feed, "ended": True}
        page.send(type="ping")
        assert page.receive() == {"type": "pong"}


def test_logging_out_and_a_suspension_close_the_socket(site, make_user):
    ana, luis = make_user(), make_user()
    with (
        PageSocket(site, "notices", user=ana) as leaving,
        PageSocket(site, "notices", user=luis) as suspended,
    ):
        leaving.html(), suspended.html()
        suspend(luis)
        leaving.log_out()
        assert (leaving.last_words()[1], suspended.last_words()[1]) == (4001, 4001)


def test_a_page_that_asks_too_much_is_told_the_limit(site):
    with PageSocket(site, *["games"] * (MAX_FEEDS + 1)) as greedy:
        error, code = greedy.last_words()
        assert ("at most 12 feeds" in error["message"], code) == (True, 4029)
    for messages in (["resign"], ["ping"] * 2 * BURST):
        with PageSocket(site) as page:
            page.send_until_closed(messages)
            error, code = page.last_words()
            assert ("only pings, and at most 10 a second" in error["message"], code) == (True, 4029)
