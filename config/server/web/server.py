"""Daphne, serving pages and sockets."""

import asyncio
import selectors
import signal
import socket
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.routing import get_default_application
from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.management.base import CommandError
from django.core.signals import request_finished
from django.db import connections

from config import assets
from config.server import heartbeat, stopping
from config.server.web import gc_tuning, network

EVERY_ADDRESS = ("0.0.0.0", "::")
#: Windows has only select(), which ends the process if it is given more than 512 sockets.
MAX_CONNECTIONS_WITH_SELECT = 500
MAX_FILES_ON_MACOS = 10_240  # it states no limit, and then may refuse any above this


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", default=8000, type=int, help="the port to listen on (default: %(default)s)")


def listen(host: str, port: int) -> socket.socket:
    """Take the port before anything starts, because Daphne only logs a failure to."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Can't listen on {host}, port {port}: {error}") from None
    listener.setblocking(False)
    if not settings.PUBLIC_URL and not host.startswith("127.0.0.1"):
        # On a club's network, phones use whichever name or number they know this machine by.
        settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else host)
    settings.LISTENING_URL = _address(listener)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    return next(iter(network.addresses(listener)), f"http://{host}:{port}")


def allow_many_sockets() -> int:
    """Gives the most connections that this process can hold.

    It often starts with room for 1,024 open files or 256, which one network's spectators could fill.
    """
    if issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        return MAX_CONNECTIONS_WITH_SELECT
    import resource

    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (most, MAX_FILES_ON_MACOS):
        if wanted > files:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                files = wanted
    return files * 3 // 4  # the rest are for the database and the pages' own files


def report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Stopping cancels the requests in flight, and Django then leaves their disconnects unread."""
    if not isinstance(context.get("exception"), RequestAborted):
        loop.default_exception_handler(context)


def close_database(**signal: object) -> None:
    """A request's thread ends with it, so a connection kept for CONN_MAX_AGE would never be used again."""
    connections.close_all()


def run(listener: socket.socket, *, on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    # Importing Daphne installs its event loop, which no other command wants.
    from daphne.server import twisted_loop
    from twisted.internet import reactor

    reactor.seconds = time.monotonic  # or its timers would follow a step of the system clock
    most_connections = allow_many_sockets()
    assets.collect()
    application = get_default_application()
    from config.server.web.connections import Server

    def adopt_listener() -> None:
        server.adopt(listener, most_connections=most_connections)
        on_ready()

    def stop(*signal_and_frame: object) -> None:
        stopping.set_deadline()
        reactor.callFromThread(server.stop)
        # Daphne waits for its consumers, and they may be waiting for a lock.
        reactor.callFromThread(reactor.callLater, stopping.SECONDS_TO_FINISH, reactor.crash)

    twisted_loop.set_exception_handler(report)
    request_finished.connect(close_database)
    gc_tuning.start()
    heartbeat.start("web")
    server = Server(application, endpoints=["none"], ready_callable=adopt_listener, signal_handlers=False)
    server.endpoints = []
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    server.run()
