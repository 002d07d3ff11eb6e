"""A running site for one benchmark. Django must be set up, with the tests' settings."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from tests.running_site import DATABASE_URL, REDIS_URL, Site, switch_database


@contextmanager
def throwaway_site(*, bot_delay: float = 0, idle_work: bool = False) -> Iterator[Site]:
    """The ORM reads and writes its database. A traceback in its log fails the benchmark."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), slot=1, bot_delay=bot_delay, idle_work=idle_work) as site,
    ):
        switch_database(site.database)
        try:
            yield site
        finally:
            if failed := "Traceback" in (log := site.log):
                print(f"The site's log ends:\n{log[-5000:]}", file=sys.stderr)
        if failed:
            sys.exit("The site logged a traceback.")


@contextmanager
def default_site(*, idle_work: bool = True) -> Iterator[Site]:
    """As `tapete serve` runs it with nothing set. Without `idle_work`, as once it has all its puzzles."""
    if DATABASE_URL or REDIS_URL:
        sys.exit("This measures the default site, so DATABASE_URL and REDIS_URL must not be set.")
    with throwaway_site(bot_delay=settings.BOT_DELAY, idle_work=idle_work) as site:
        print(f"Tapete is at {site.url}. Its pid is {site.processes['serve'].pid}.")
        yield site
