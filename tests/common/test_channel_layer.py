import asyncio
import threading

import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from common import redis_relay
from common.channel_layer import READERS_AT_A_TIME, ThreadSafeChannelLayer
from common.redis_relay import RelayedChannelLayer
from tests.running_site import REDIS_URL, wait_until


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
        layer.release(channel)
        return channel in layer.channels

    assert asyncio.run(use()) is False


def test_a_crowd_hears_every_message_in_order():
    async def listen():
        layer = ThreadSafeChannelLayer()
        channels = [await layer.new_channel() for _ in range(3 * READERS_AT_A_TIME + 1)]
        for channel in channels:
            await layer.group_add("table", channel)
        for number in range(3):
            layer.tell("table", {"n": number})
        return {tuple([(await layer.receive(channel))["n"] for _ in range(3)]) for channel in channels}

    assert asyncio.run(listen()) == {(0, 1, 2)}


async def reader_of(layer, group):
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    return lambda: asyncio.wait_for(layer.receive(channel), 20)


@pytest.mark.skipif(not REDIS_URL, reason="needs Redis")
def test_each_process_hears_each_message_once():
    async def listen():
        layers = [RelayedChannelLayer(url=REDIS_URL) for _ in range(2)]
        readers = [await reader_of(layer, "relayed") for layer in layers]
        assert all(layer.is_connected() for layer in layers)
        heard = []
        for number, layer in enumerate([*layers, *layers]):
            layer.tell("relayed", {"n": number})
            heard.append([(await read())["n"] for read in readers])
        return heard

    assert asyncio.run(listen()) == [[0, 0], [1, 1], [2, 2], [3, 3]]


@pytest.mark.skipif(not REDIS_URL, reason="needs Redis")
def test_a_lone_process_stops_relaying_until_another_begins_to_listen(monkeypatch):
    def found_itself_alone():
        first.tell("nobody", {})
        return not first.may_be_heard("later")

    async def listen():
        await reader_of(first, "here")
        wait_until(found_itself_alone)
        assert first.may_be_heard("here")

        read = await reader_of(RelayedChannelLayer(url=url), "later")
        wait_until(lambda: first.may_be_heard("later"))
        first.tell("later", {"n": 1})
        return await read()

    monkeypatch.setattr(redis_relay, "SECONDS_ALONE", 3600)
    first = RelayedChannelLayer(url=(url := f"{REDIS_URL}?db=15"))  # a topic that no other test uses
    assert asyncio.run(listen()) == {"n": 1}
