"""Runs one more server beside the site."""

import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tests.processes import spawn
from tests.running_site import ROOT, Site, wait_until


@contextmanager
def serving(site: Site, command: Sequence[object], *, port: int, **env: str) -> Iterator[int]:
    """Yields its pid once it listens. It shares the site's environment and log."""
    server = spawn([*map(str, command)], site.log_file, cwd=ROOT, env=site.env | env)

    def listens() -> bool:
        if server.poll() is not None:
            sys.exit(f"{server.args} has stopped:\n{site.log}")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listens, seconds=90)
        yield server.pid
    finally:
        server.kill()
        server.wait()
