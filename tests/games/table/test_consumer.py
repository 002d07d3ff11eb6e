"""What a real socket can't show: a moment too short to aim at, and the lack of a query."""

import json
from unittest.mock import AsyncMock

from asgiref.sync import async_to_sync
from autobahn.exception import Disconnected

from games.matches.changes import find
from games.table.consumers import TableConsumer
from tests.tables import start_match


def test_a_message_for_a_client_that_is_closing_is_dropped():
    consumer = TableConsumer()
    consumer.base_send = AsyncMock(side_effect=Disconnected)
    async_to_sync(consumer.send)("{}")
    consumer.base_send.assert_awaited_once()


def test_a_socket_that_missed_no_move_needs_only_the_watchdogs_reading(db, django_db_blocker, make_user):
    users = [make_user(), make_user()]
    match = find(start_match(users).pk)
    consumer = TableConsumer()
    consumer.match_id, consumer.user_id, consumer.seated = match.pk, users[1].pk, True
    consumer.version, consumer.base_send = match.version, AsyncMock()
    with django_db_blocker.block():
        async_to_sync(consumer.match_ahead)({"match": match})
    state = json.loads(consumer.base_send.await_args.args[0]["text"])
    assert (state["view"], state["events"], consumer.revision) == (match.position.view(1), [], match.revision)
