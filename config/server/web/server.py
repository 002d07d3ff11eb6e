"""Daphne, serving pages and sockets."""

import selectors
import signal
import socket
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from channels.routing import get_default_application
from django.conf import settings
from django.core.management.base import CommandError

from common.cores import keep_to_one_core
from config.server import heartbeat, stopping
from config.server.web import event_loop, gc_tuning, network, static_files

EVERY_ADDRESS = ("0.0.0.0", "::")
#: Windows has only select(), which ends the process if it is given more than 512 sockets.
MAX_CONNECTIONS_WITH_SELECT = 500
MAX_FILES_ON_MACOS = 10_240  # it states no limit, and then may refuse any above this
#: Daphne's own five would drop a crowd that comes at once.
SECONDS_FOR_A_HANDSHAKE = 60
#: After each system call, a move may wait this long for a page to give way. Python's own is 5 ms.
SECONDS_A_THREAD_RUNS = 0.001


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


def run(listener: socket.socket, *, on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    # Importing Daphne installs its event loop, which no other command wants.
    from daphne.server import twisted_loop
    from twisted.internet import reactor

    reactor.seconds = time.monotonic  # or its timers would follow a step of the system clock
    most_connections = allow_many_sockets()
    application, files = get_default_application(), static_files.load()
    from config.server.web.connections import Server

    def adopt_listener() -> None:
        server.adopt(listener, most_connections=most_connections, files=files)
        on_ready()

    def stop(*signal_and_frame: object) -> None:
        stopping.set_deadline()
        reactor.callFromThread(server.stop)
        # Daphne waits for its consumers, and they may be waiting for a lock.
        reactor.callFromThread(reactor.callLater, stopping.SECONDS_TO_FINISH, reactor.crash)

    keep_to_one_core()
    sys.setswitchinterval(SECONDS_A_THREAD_RUNS)
    gc_tuning.start()
    heartbeat.start("web", alive=partial(event_loop.wait_for_a_turn, twisted_loop))
    server = Server(
        application,
        endpoints=["none"],
        ready_callable=adopt_listener,
        signal_handlers=False,
        websocket_handshake_timeout=SECONDS_FOR_A_HANDSHAKE,
        websocket_connect_timeout=SECONDS_FOR_A_HANDSHAKE,
    )
    server.endpoints = []
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    server.run()
