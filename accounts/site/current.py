"""Each process keeps a copy of the site's settings, so that asking for them costs no query.

The process that saves them has the change at once. The others read them again at each heartbeat: twice a
second in a web process, and every two seconds in a worker.
"""

import threading

from django.dispatch import Signal
from django.http import HttpRequest

from accounts.site.models import SiteSettings

#: This process has learnt of a new name or logo.
look_changed = Signal()

_copy: SiteSettings | None = None
_reading = threading.Lock()  # or a slow reading could replace a later one


def current_site() -> SiteSettings:
    """To read, never to change. A web process has it before it listens, so its event loop may ask too."""
    return _copy or refresh()


def last_known_site() -> SiteSettings:
    """For pages that are drawn when the database may be down. Never for deciding who gets in."""
    return _copy or SiteSettings(pk=1)


def stored_site() -> SiteSettings:
    """A fresh instance, to change and save."""
    return SiteSettings.objects.first() or SiteSettings(pk=1)


def refresh() -> SiteSettings:
    global _copy
    with _reading:
        earlier, _copy = last_known_site(), stored_site()
        if _copy.look != earlier.look:
            look_changed.send_robust(None)
        return _copy


def context(request: HttpRequest) -> dict[str, SiteSettings]:
    """Not `site`, which allauth's pages have taken."""
    return {"club": last_known_site()}
