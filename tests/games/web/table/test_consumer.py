"""What a real socket can't show: a moment too short to aim at, and the lack of a query."""

import json
from unittest.mock import AsyncMock, patch

import pytest
from asgiref.sync import async_to_sync
from autobahn.exception import Disconnected
from channels.layers import get_channel_layer
from django.utils import timezone

from games.matches.output.publishing import publish
from games.matches.play import moves
from games.matches.play.changes import find
from games.matches.play.decide import advance
from games.web.table.consumers import TableConsumer
from tests.tables import start_match


def test_a_message_for_a_client_that_is_closing_is_dropped():
    consumer = TableConsumer()
    consumer.base_send = AsyncMock(side_effect=Disconnected)
    async_to_sync(consumer.send)("{}")
    consumer.base_send.assert_awaited_once()


@pytest.fixture
def match(db, make_user):
    return find(start_match([make_user(), make_user()]).pk)


@pytest.fixture
def hear(match, django_db_blocker):
    """What seat 1 is sent for a message, with no database, if it has heard the deal but no revision."""

    def hear(message):
        consumer = TableConsumer()
        consumer.match_id, consumer.user_id, consumer.seated = match.pk, match.seated[1].user_id, True
        consumer.version, consumer.base_send = match.start_version, AsyncMock()
        with django_db_blocker.block():
            async_to_sync(consumer.dispatch)(message)
        return json.loads(consumer.base_send.await_args.args[0]["text"])

    return hear


def test_a_socket_that_missed_no_move_needs_only_the_watchdogs_reading(match, hear):
    state = hear({"type": "match.ahead", "match": match})
    assert (state["view"], state["events"]) == (match.position.view(1), [])


def test_and_passes_on_the_next_move_as_it_comes(match, hear):
    _, events = advance(match, moves.choose_move(match), timezone.now())
    with patch.object(get_channel_layer(), "tell") as tell:
        publish(match, events)
    state = hear(tell.call_args_list[0].args[1])
    assert (state["view"], state["events"]) == (match.position.view(1), [events[0].seen_by(1)])
