from unittest.mock import AsyncMock

from asgiref.sync import async_to_sync
from autobahn.exception import Disconnected

from games.table.consumers import TableConsumer


def test_a_message_for_a_client_that_is_closing_is_dropped():
    # A real socket is in this state for too short a time to aim at.
    consumer = TableConsumer()
    consumer.base_send = AsyncMock(side_effect=Disconnected)
    async_to_sync(consumer.send)("{}")
    consumer.base_send.assert_awaited_once()
