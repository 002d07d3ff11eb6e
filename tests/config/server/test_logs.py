import json
import logging
import sys

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse

from accounts.tokens import issue_token
from config.server.monitoring.logs import JsonFormatter, PlainFormatter, scrub
from games.matches.models import Match
from tests.processes import run
from tests.running_site import ROOT
from tests.tables import start_match

logger = logging.getLogger(__name__)


@pytest.mark.parametrize("formatter", [PlainFormatter, JsonFormatter])
def test_errors_give_away_no_card_seed_token_or_password(db, make_user, caplog, formatter):
    caplog.handler.setFormatter(formatter())
    user = make_user()
    match, token = start_match([user], bots=["casual"]), issue_token(user)
    try:
        with transaction.atomic():
            Match.objects.filter(pk=match.pk).update(due_at=None)  # PostgreSQL quotes the whole row
    except IntegrityError:
        logger.exception("Match %s failed", match.id, extra={"request": token})
    hands = [match.position.view(seat)["hand"] for seat in (0, 1)]
    logger.error("%s %s Bearer %s redis://:sesame@cache/0", hands, match.seed, token)

    assert match.id in caplog.text
    assert "match_is_due_until_it_has_a_result" in caplog.text
    for secret in (*(f"'{card}'" for hand in hands for card in hand), match.seed[:20], token, "sesame"):
        assert secret not in caplog.text
    assert "Failing row" not in caplog.text


@pytest.mark.parametrize(
    ("route", "arguments"),
    [
        ("account_reset_password_from_key", ["1", "sesame"]),
        ("tournaments:report", ["sesame"]),
        ("tournaments:invitation", ["copa", "sesame"]),
    ],
)
def test_a_request_is_logged_without_the_key_in_its_link(db, client, settings, caplog, route, arguments):
    settings.MIDDLEWARE = ["config.server.monitoring.requests.RequestLogMiddleware", *settings.MIDDLEWARE]
    caplog.handler.setFormatter(JsonFormatter())
    response = client.get(reverse(route, args=arguments) + "?code=sesame", REMOTE_ADDR="192.0.2.7")
    line = json.loads(caplog.text)
    assert (line["client"], line["method"], line["status"]) == ("192.0.2.7", "GET", response.status_code)
    assert line["path"].endswith("/***/")
    assert "sesame" not in caplog.text


def test_ordinary_text_is_left_alone():
    text = "Match 7cK3j1o9eB2bQw1o, task 1b-12c at 0x7e, /caf%c3%a9, [::1]:8000 took 1e-05 s, line 12"
    assert scrub(text) == text


FAILING_CALL = """
import django, socket
django.setup()
from config.server.web.connections import Server
from twisted.internet import reactor

def start():
    server.adopt(socket.create_server(("127.0.0.1", 0)), most_connections=1, files={})
    reactor.callLater(0, lambda: 1 / 0)
    reactor.callLater(0.01, reactor.stop)

server = Server(None, endpoints=["none"], ready_callable=start)
server.endpoints = []
server.run()
"""


def test_an_error_in_twisted_is_logged_and_its_chatter_is_not():
    log = run([sys.executable, "-c", FAILING_CALL], cwd=ROOT).stderr
    assert log.count(" twisted: ") == 1
    assert "ZeroDivisionError" in log
