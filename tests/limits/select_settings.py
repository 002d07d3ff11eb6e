"""A running site's settings, on an event loop like Windows's: select(), with room for 512 sockets."""

import select
import selectors

from tests.site_settings import *  # noqa: F403


class SmallSelector(selectors.SelectSelector):
    def _select(self, readers, writers, errors, timeout=None):
        if max(len(readers), len(writers)) > 512:
            raise ValueError("too many file descriptors in select()")
        return select.select(readers, writers, errors, timeout)


selectors.DefaultSelector = SmallSelector
