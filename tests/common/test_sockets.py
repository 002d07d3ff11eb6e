import asyncio
import gc
import weakref
from contextlib import suppress

from channels.exceptions import StopConsumer

from common.sockets import MESSAGES_IN_A_ROW, dispatch_in_turn


class Consumer:
    def __init__(self, backlog, handled):
        self.inbox, self.handled = asyncio.Queue(), handled
        for message in [*backlog, None]:
            self.inbox.put_nowait(message)

    async def run(self):
        with suppress(StopConsumer):
            await dispatch_in_turn([self.inbox.get, asyncio.Queue().get], self.dispatch)

    async def dispatch(self, message):
        if message is None:
            raise StopConsumer
        self.handled.append(message)


def test_one_sockets_backlog_lets_another_be_served():
    async def serve():
        await asyncio.gather(Consumer(["flood"] * 100, handled).run(), Consumer(["move"], handled).run())

    handled = []
    asyncio.run(serve())
    assert handled.index("move") == MESSAGES_IN_A_ROW


def test_a_consumer_that_has_ended_is_freed_without_a_collection():
    async def serve():
        consumer = Consumer([], [])
        await consumer.run()
        return weakref.ref(consumer)

    gc.disable()
    try:
        assert asyncio.run(serve())() is None
    finally:
        gc.enable()
