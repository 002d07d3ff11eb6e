import asyncio
import threading

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from config.runtime.layer import ThreadSafeChannelLayer
from games.matches.sockets import release_channel


def test_a_message_from_another_thread_wakes_the_reader():
    async def listen():
        layer = ThreadSafeChannelLayer()
        channel = await layer.new_channel()
        await layer.group_add("table", channel)
        threading.Timer(0.05, async_to_sync(layer.group_send), ["table", {"n": 1}]).start()
        return await asyncio.wait_for(layer.receive(channel), 20)

    assert asyncio.run(listen()) == {"n": 1}


def test_a_reader_that_falls_behind_keeps_only_the_newest():
    async def listen():
        layer = ThreadSafeChannelLayer(capacity=2)
        channel = await layer.new_channel()
        for number in range(5):
            await layer.send(channel, {"n": number})
        await asyncio.sleep(0)
        return [await layer.receive(channel) for _ in range(2)]

    assert asyncio.run(listen()) == [{"n": 3}, {"n": 4}]


def test_a_released_channel_leaves_nothing_behind():
    async def use():
        layer = get_channel_layer()
        channel = await layer.new_channel()
        await layer.send(channel, {"type": "unread"})
        await release_channel(channel)
        return channel in layer.channels

    assert asyncio.run(use()) is False
