"""The channel layer of a site with several processes: each has its own, and Redis relays between them.

A message reaches this process's readers at once, even while Redis is down. Others get it in a batch, on the
one topic that all processes share. channels_redis would make a round trip for each message, one at a time.
A site's only web process has nobody to relay to, and so hardly does until another greets it.
"""

import logging
import queue
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
import redis

from common.channel_layer import Message, ThreadSafeChannelLayer

logger = logging.getLogger(__name__)

MAX_UNSENT = 10_000
SECONDS_BETWEEN_BATCHES = 0.01
SECONDS_BETWEEN_TRIES = 0.2
SECONDS_TO_ANSWER = 2
#: After a batch that no other process heard, none is sent for this long, unless one greets us.
SECONDS_ALONE = 1
#: From a process that has begun to listen: an empty batch, with a blank signature.
GREETING = bytes(16) + b"[]"


class RelayedChannelLayer(ThreadSafeChannelLayer):
    def __init__(self, *, url: str, **config: Any) -> None:
        super().__init__(**config)
        self._redis = redis.Redis.from_url(
            url,
            socket_timeout=SECONDS_TO_ANSWER,
            socket_connect_timeout=SECONDS_TO_ANSWER,
            health_check_interval=5,
        )
        # Topics belong to the whole server, and two sites may share one under different database numbers.
        self._topic = f"tapete.{self._redis.get_connection_kwargs().get('db', 0)}"
        self._signature = uuid.uuid4().bytes
        self._unsent: queue.Queue[tuple[str, Message]] = queue.Queue(MAX_UNSENT)
        self._listening = threading.Event()
        self._alone_until = 0.0
        self._greetings = 0
        self._threads: dict[str, threading.Thread] = {}

    def tell(self, address: str, message: Message) -> None:
        self.tell_here(address, message)
        if self._may_have_company():
            self._keep_running(self._send_batch)
            with suppress(queue.Full):
                self._unsent.put_nowait((address, message))

    def may_be_heard(self, group: str) -> bool:
        return self._may_have_company() or super().may_be_heard(group)

    def is_connected(self) -> bool:
        self._keep_running(self._listen)
        try:
            return bool(self._redis.ping()) and self._listening.wait(SECONDS_TO_ANSWER)
        except redis.RedisError:
            return False

    async def new_channel(self, prefix: str = "specific") -> str:
        self._keep_running(self._listen)  # so a worker, which has no readers, never listens
        return await super().new_channel(prefix)

    def _may_have_company(self) -> bool:
        return time.monotonic() >= self._alone_until

    def _keep_running(self, work: Callable[[], None]) -> None:
        name = f"relay{work.__name__}"
        if name not in self._threads:
            thread = threading.Thread(target=_repeat, args=[work], name=name, daemon=True)
            if self._threads.setdefault(name, thread) is thread:
                thread.start()

    def _send_batch(self) -> None:
        batch = [self._unsent.get()]
        batch += [self._unsent.get() for _ in range(self._unsent.qsize())]
        was_listening, greetings = self._listening.is_set(), self._greetings
        listeners = self._redis.publish(self._topic, self._signature + orjson.dumps(batch))
        if was_listening and listeners == 1 and greetings == self._greetings:
            self._alone_until = time.monotonic() + SECONDS_ALONE
        time.sleep(SECONDS_BETWEEN_BATCHES)

    def _listen(self) -> None:
        try:
            with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:  # type: ignore[no-untyped-call]
                subscription.subscribe(self._topic)
                self._redis.publish(self._topic, GREETING)
                self._listening.set()
                while True:
                    if heard := subscription.get_message(timeout=SECONDS_TO_ANSWER):
                        self._hear(heard["data"])
        finally:
            self._listening.clear()

    def _hear(self, data: bytes) -> None:
        if data == GREETING:
            self._greetings += 1
            self._alone_until = 0
        elif not data.startswith(self._signature):
            for address, message in orjson.loads(data[len(self._signature) :]):
                self.tell_here(address, message)


def _repeat(work: Callable[[], None]) -> None:
    """Whatever an outage loses, the sockets fetch from the database."""
    while True:
        try:
            work()
        except Exception as error:
            logger.warning("No relay through Redis: %r", error)
            time.sleep(SECONDS_BETWEEN_TRIES)
