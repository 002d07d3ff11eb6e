"""Whole addresses of the site's pages, for what leaves the browser: mail, invitations and QR codes."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def site_link(path: str) -> str:
    """For whatever is mailed or stored. It takes no request, because anyone can write a request's headers."""
    return f"{settings.PUBLIC_URL or settings.LISTENING_URL}{path}"


def link_to_share(request: HttpRequest, path: str) -> str:
    """For the viewer to pass on. With no public address, the one that they came by is known to work."""
    own = request.build_absolute_uri(path)
    return site_link(path) if settings.PUBLIC_URL or is_only_for_this_machine(own) else own


def is_only_for_this_machine(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
