"""No socket gives an open daily deal away. `test_routes.py` walks the routes."""

import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from common.feeds import FEEDS
from config.sockets import routes
from games.web.deals import daily
from games.web.replay.models import Review
from tests.access.test_sockets import page_of, program_of
from tests.access.world import cards_in
from tests.clients import Socket, play_out
from tests.feeds import PageSocket, pushed
from tests.tables import fresh


def test_no_socket_or_feed_gives_away_an_open_daily_deal(site, make_user):
    assert len(routes) == 3, "a new socket joins this walk"
    ana, begun, staff = make_user(), make_user(), make_user(is_staff=True, is_superuser=True)
    match = daily.start(ana)
    daily.start(begun)
    outsiders = [{}, page_of(site, begun), program_of(begun), page_of(site, staff)]

    def check_shut():
        for headers in outsiders:
            with pytest.raises(InvalidStatus):
                Socket(site, match.id, headers)

    check_shut()
    with Socket(site, match.id, page_of(site, ana)) as own:
        assert not cards_in(own.heard) & cards_in(fresh(match).state["stock"])
        play_out(own)
    assert match.seed not in json.dumps(own.heard)
    check_shut()

    Review.objects.update_or_create(
        match=match, defaults={"total": 1, "result": {"seats": [{"best": "7o"}, {}], "remarks": []}}
    )
    with PageSocket(site, f"review:{match.id}", user=ana) as page:
        assert cards_in(page.html().split('"')) == {'"7o"'}
    for name, feed in FEEDS.items():
        for user in (None, begun, staff):
            if not feed.args or re.fullmatch(feed.args, match.id):
                html = pushed(user, name, *([match.id] if feed.args else [])) or ""
                assert not any(secret in html for secret in (match.id, match.seed, '"7o"')), name
