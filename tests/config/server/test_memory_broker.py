import threading

import pytest
from kombu import Connection

from config.server.workers import memory_broker


def test_it_sleeps_without_looking_until_a_message_comes(monkeypatch):
    looks, get = [], memory_broker.Channel._get

    def noting(channel, queue, **options):
        looks.append(queue)
        return get(channel, queue, **options)

    monkeypatch.setattr(memory_broker.Channel, "_get", noting)
    with Connection(transport=memory_broker.Transport) as broker, broker.SimpleQueue("tested") as queue:
        with pytest.raises(queue.Empty):
            queue.get(timeout=0.2)
        assert looks == ["tested"]
        threading.Timer(0.05, queue.put, ["hola"]).start()
        assert queue.get(timeout=30).payload == "hola"
