"""Which network a request comes from, for the limits that have no user to count by."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest

# Whoever has one IPv6 address can use any other that begins with the same 64 bits.
IPV6_PREFIX = 64


def address_of(request: HttpRequest) -> IPv4Address | IPv6Address:
    """Each proxy appends the address that called it. What comes before our proxies' is the client's word."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    for hop in hops[-1 - settings.PROXIES :]:
        with suppress(ValueError):
            return ip_address(hop.strip())
    return IPv4Address(0)


def network_of(request: HttpRequest) -> str:
    address = address_of(request)
    if isinstance(address, IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or IPv6Network((int(address), IPV6_PREFIX), strict=False))
