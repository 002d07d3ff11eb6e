"""Daphne's connections, with a bound on all that it would keep in memory for a client.

They also read a short text frame themselves, because Autobahn gives up the interpreter at each call to its C
helpers. Importing this installs Daphne's event loop.
"""

import asyncio
import logging
import socket
import time
from contextlib import suppress
from functools import partial
from typing import Any

from daphne import server  # isort: skip (it must choose Twisted's reactor before the others load)
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.utils.translation import gettext_noop
from twisted.logger import (
    FilteringLogObserver,
    LogLevel,
    LogLevelFilterPredicate,
    STDLibLogObserver,
    globalLogPublisher,
)
from twisted.web.http import HTTPChannel

from common.types import Json
from config.server.web.body_limit import most_bytes
from config.server.web.frames import short_text
from config.server.web.socket_auth import OVER_A_LIMIT, PAGES_PATH, error_for
from config.server.web.static_files import File, answer_to
from games.matches.timing import crowding
from games.web.table.protocol import MAX_CHARACTERS

logger = logging.getLogger(__name__)

KIB = 1024
MAX_MESSAGE_BYTES = 256 * KIB
MAX_UNREAD = 512 * KIB
MAX_WAITING = 1024 * KIB
#: What a waiting message takes in memory, besides its text.
BYTES_TO_QUEUE = 256
#: Enough of a message for the consumer to see that it is too long, even at four bytes a character.
BYTES_KEPT = 4 * (MAX_CHARACTERS + 2)
# Left alone, the kernel would keep megabytes for a socket before Twisted noticed that nobody reads it.
KERNEL_BUFFER = 64 * KIB
SECONDS_TO_HEAR_A_REFUSAL = 30
SECONDS_A_PAGE_MAY_BE_SILENT = 300
SECONDS_A_DOWNLOAD_MAY_STALL = 300
SECONDS_BETWEEN_TIMEOUT_CHECKS = 5
SECONDS_BETWEEN_WARNINGS = 60
#: Longer than proxies keep an idle connection, or one would now and then use it just as we closed it.
SECONDS_IDLE_BEHIND_A_PROXY = 15 * 60


class Socket(WebSocketProtocol):  # type: ignore[misc]
    scope: Json
    kept = 0
    #: Bytes that came since the consumer last had nothing to read.
    waiting = 0
    #: Bytes written since Twisted began to keep some for this socket, or None if it is known to keep none.
    unread: int | None = 0

    CONFIG_ATTRS = ()

    def connectionMade(self) -> None:
        """Autobahn would copy its options itself, and spend 2 ms laying them out for an unused log."""
        for name in WebSocketProtocol.CONFIG_ATTRS:
            if not hasattr(self, name):
                setattr(self, name, getattr(self.factory, name))
        super().connectionMade()

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)
        # In place of the HTTP channel, which can then be freed.
        self.unregisterProducer()
        self.registerProducer(self, streaming=False)  # such a one is resumed whenever the buffer empties
        self.unread = 0  # and at once, though the handshake may still be in it

    def onClose(self, *how: object) -> None:
        if hasattr(self, "server"):  # Daphne expects no close from one whose handshake it never saw
            super().onClose(*how)

    def connectionLost(self, reason: object) -> None:
        self.factory.server_class.transports.discard(self.transport)
        super().connectionLost(reason)
        self.is_closed = None  # it holds this socket, which only a full garbage collection could then free

    # From the client

    def dataReceived(self, data: bytes) -> None:
        """Autobahn would let other threads run several times over a move's one frame, and wait for each."""
        idle = self.state == self.STATE_OPEN and not (self.data or self.inside_message or self.current_frame)
        if idle and not self.autoPingTimeoutCall and (text := short_text(data)):
            self.onMessage(text, binary=False)
        else:
            super().dataReceived(data)

    def processHandshake(self) -> None:
        if not hasattr(self, "scope"):
            super().processHandshake()
        elif len(self.data) > BYTES_KEPT:  # sent without waiting to be let in
            self.dropConnection(abort=True)

    def onMessageFrameData(self, payload: bytes) -> None:
        if self.message_data_total_length > MAX_MESSAGE_BYTES:
            wording = gettext_noop("A message can have at most %(limit)s characters.")
            self.refuse(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG, "bad_message", wording, MAX_CHARACTERS)
        elif part := payload[: BYTES_KEPT - self.kept]:
            self.kept += len(part)
            super().onMessageFrameData(part)

    def onMessage(self, payload: bytes, binary: bool) -> None:
        self.kept = 0
        if self.state != self.STATE_OPEN:
            return
        if len(payload) == BYTES_KEPT and not binary:
            payload = payload.decode(errors="ignore").encode()  # it may have been cut inside a character
        if self.application_queue.empty():
            self.waiting = 0
        self.waiting += len(payload) + BYTES_TO_QUEUE
        if self.waiting > MAX_WAITING:
            wording = gettext_noop("Too many messages at once: the limit is %(limit)s KiB not yet answered.")
            self.refuse(OVER_A_LIMIT, "rate_limited", wording, MAX_WAITING // KIB)
        else:
            super().onMessage(payload, binary)

    def refuse(self, close_code: int, code: str, wording: str, limit: int) -> None:
        if self.state == self.STATE_OPEN:
            self.serverSend(error_for(self.scope, code, wording, limit))
            self.sendCloseFrame(close_code)

    def check_timeouts(self) -> None:
        """Thousands of pages may be open, and nobody waits to hear that one has gone."""
        is_page = self.state == self.STATE_OPEN and self.scope["path"] == PAGES_PATH
        if not (is_page and time.time() - self.last_ping < SECONDS_A_PAGE_MAY_BE_SILENT):
            super().check_timeouts()

    # To the client

    def handle_reply(self, message: Json) -> None:
        if self.state in (self.STATE_OPEN, self.STATE_CONNECTING):
            super().handle_reply(message)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self.unread is not None:
            self.unread += len(data)
            if self.unread > MAX_UNREAD:
                self.dropConnection(abort=True)  # a client that does not read can't be told why
                return
        elif self.transport.connected:
            # Twisted would wait for the socket to have room: two system calls and a turn of the loop.
            with suppress(OSError):
                data = data[self.transport.getHandle().send(data) :]
        if data:
            self.unread = self.unread or 0
            self.transport.write(data)

    def resumeProducing(self) -> None:
        self.unread = None
        if self.transport.disconnecting:
            self.transport.unregisterProducer()  # or Twisted would wait for more before it closed

    def stopProducing(self) -> None:
        """The connection is lost, which `onClose` is about to hear."""


class Request(WebRequest):  # type: ignore[misc]
    channel: Any

    def process(self) -> None:
        files = self.server.files
        file = files.get(self.uri) or files.get(self.path)
        if file is None or self.method not in (b"GET", b"HEAD"):
            super().process()
            if self.transport is None:  # a socket has it, and these two would be left holding each other
                self.channel = None
            return
        answer = file.answer(self.getHeader(b"Accept-Encoding") or b"")
        closing = b"" if self.channel.persistent else b"Connection: close\r\n"
        self.channel.write(answer.head + closing + b"\r\n" + (answer.body if self.method == b"GET" else b""))
        self.startedWriting = True
        self.finish()


class Channel(HTTPChannel):  # type: ignore[misc]
    """Hands Django a request without its body as soon as that is too large, for `body_limit` to refuse."""

    length: int | None
    refused = False
    #: Whether more of the last answer is unsent than Twisted likes to keep.
    backed_up = False
    drained: asyncio.Event | None = None

    def connectionMade(self) -> None:
        self.factory.server.transports.add(self.transport)
        super().connectionMade()

    def connectionLost(self, reason: object) -> None:
        self.factory.server.transports.discard(self.transport)
        super().connectionLost(reason)
        self._let_the_answer_go_on()

    def dataReceived(self, data: bytes) -> None:
        """Most requests are for a file, and take Twisted far longer to parse than to answer."""
        if not self.requests and self.persistent and self.has_room():
            data = self.clearLineBuffer() + data
            if answer := answer_to(data, self.factory.server.files):
                self.resetTimeout()
                self.writeSequence([answer.head, b"\r\n", answer.body])
                return
        super().dataReceived(data)

    def has_room(self) -> bool:
        """For another request. One who asks and never reads could pile up answers here.

        And a browser would keep six idle connections, which are better given to other people's tables.
        """
        server = self.factory.server
        return not self.backed_up and len(server.transports) <= server.most_connections // 2

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        if not self.has_room():
            request.setHeader(b"Connection", b"close")
            return False
        return bool(super().checkPersistence(request, version))

    def pauseProducing(self) -> None:
        self.backed_up = True
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self.backed_up = False
        super().resumeProducing()
        self._let_the_answer_go_on()

    async def drain(self) -> None:
        self.drained = asyncio.Event()
        try:
            await asyncio.wait_for(self.drained.wait(), SECONDS_A_DOWNLOAD_MAY_STALL)
        except TimeoutError:
            self.transport.abortConnection()

    def _let_the_answer_go_on(self) -> None:
        if self.drained:
            self.drained.set()

    def allHeadersReceived(self) -> None:
        self.setTimeout(self.factory.timeOut)
        request = self.requests[-1]
        self.most_bytes = most_bytes((request.getHeader(b"Content-Type") or b"").decode("latin-1"))
        if (self.length or 0) > self.most_bytes:
            self.length, self.refused = 0, True
            request.requestHeaders.removeHeader(b"Expect")
        super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self.refused:
            return
        super().rawDataReceived(data)
        # A body that comes in chunks has no stated length.
        if self.length is None and (size := self.requests[-1].content.tell()) > self.most_bytes:
            self.refused = True
            self.requests[-1].content.truncate(0)
            self.requests[-1].requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % size])
            self.allContentReceived()

    def allContentReceived(self) -> None:
        if self.refused:
            self.persistent = False
            self.requests[-1].setHeader(b"Connection", b"close")
        super().allContentReceived()

    def loseConnection(self) -> None:
        if self.refused:
            # Closing on a client that is still sending would reset the connection, and lose the refusal.
            self.transport.loseWriteConnection()
            self.callLater(SECONDS_TO_HEAR_A_REFUSAL, self.transport.abortConnection)
        else:
            super().loseConnection()

    def requestDone(self, request: Any) -> None:
        if not self.persistent:
            self.setTimeout(self.factory.timeOut)  # or a client that never reads would keep its answer here
        super().requestDone(request)
        if settings.PROXIES and self.persistent and not self.requests:
            self.setTimeout(SECONDS_IDLE_BEHIND_A_PROXY)


class Pages(HTTPFactory):  # type: ignore[misc]
    protocol = Channel
    next_warning = 0.0

    def buildProtocol(self, address: object) -> Any:
        if len(self.server.transports) >= self.server.most_connections:
            self.warn_of_refusals()
            crowding.notice()
            return None
        channel = super().buildProtocol(address)
        # Twisted would parse every form in the event loop, and nothing reads the result.
        channel.requestFactory = partial(Request, parsePOSTFormSubmission=False)
        return channel

    def log(self, request: Any) -> None:
        """Twisted would word a line for each request, which goes nowhere."""

    def warn_of_refusals(self) -> None:
        if time.monotonic() >= self.next_warning:
            self.next_warning = time.monotonic() + SECONDS_BETWEEN_WARNINGS
            logger.warning("Refusing connections: this system has room for %s", self.server.most_connections)


class Server(server.Server):  # type: ignore[misc]
    def adopt(self, listener: socket.socket, *, most_connections: int, files: dict[bytes, File]) -> None:
        self.most_connections, self.files = most_connections, files
        self.transports: set[object] = set()
        # Daphne sends Twisted's log nowhere. Below the level of errors it tells only of clients' doings.
        errors = LogLevelFilterPredicate(LogLevel.error)
        globalLogPublisher.addObserver(FilteringLogObserver(STDLibLogObserver(), [errors]))
        self.ws_factory.protocol = Socket
        # `Socket` has its own limit, with an explanation. Daphne's would reset the connection without one.
        self.ws_factory.maxMessagePayloadSize = self.ws_factory.maxFramePayloadSize = 0
        server.reactor.adoptStreamPort(listener.fileno(), listener.family, Pages(self))

    def timeout_checker(self) -> None:
        """As Daphne's, which looks at every connection each two seconds."""
        for protocol in list(self.connections):
            protocol.check_timeouts()
        server.reactor.callLater(SECONDS_BETWEEN_TIMEOUT_CHECKS, self.timeout_checker)

    def create_application(self, protocol: Any, scope: Json) -> Any:
        protocol.scope = scope
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: Json) -> None:
        """Daphne would take a download as fast as it is read from the disk, and hold it for a slow client."""
        await super().handle_reply(protocol, message)
        if message.get("more_body") and protocol.channel and protocol.channel.backed_up:
            await protocol.channel.drain()

    def kill_all_applications(self) -> Any:
        """Daphne's would fail at the first connection that has no application, and leave the rest running."""
        ended = server.twisted_loop.create_future()
        ended.set_result(None)
        for details in self.connections.values():
            details.setdefault("application_instance", ended)
        return super().kill_all_applications()
