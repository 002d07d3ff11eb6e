"""A push address comes from a user's browser, so the site sends only to the browsers' own services."""

import re

from django.conf import settings

MAX_ADDRESS = 2000

_HOSTS = {
    "google": r"fcm\.googleapis\.com|jmt\d+\.google\.com",
    "mozilla": r"updates\.push\.services\.mozilla\.com",
    "apple": r"[a-z0-9-]+\.push\.apple\.com",
    "microsoft": r"[a-z0-9-]+\.notify\.windows\.com",
}
# The whole address is matched, and not parsed, since two parsers may find different hosts in one.
_PATH = r"/[\w.~%/?&=:+-]+"


def service_of(address: str) -> str | None:
    """The name of the push service at this address, or None if nothing may be sent there."""
    if len(address) > MAX_ADDRESS:
        return None
    for service, hosts in _HOSTS.items():
        if re.fullmatch(rf"https://(?:{hosts}){_PATH}", address, re.ASCII):
            return service
    stand_in = re.fullmatch(rf"http://(127\.0\.0\.1:\d{{1,5}}){_PATH}", address, re.ASCII)
    return stand_in[1] if stand_in and settings.PUSH_TO_LOOPBACK else None
