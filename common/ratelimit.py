"""How often a network or a user may do what a crowd does at once. docs/limits.md has the values.

allauth's own limiter takes a lock, and refuses whoever can't get it, so it serves only the rarer actions.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from math import ceil
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, gettext_noop

from common.addresses import network_of


@dataclass(frozen=True, slots=True)
class Rate:
    name: str
    #: The limit is `times` the value of `setting`, in a period that starts with its first use.
    times: int
    setting: str
    seconds: int
    wording: str

    @property
    def limit(self) -> int:
        unit: int = getattr(settings, self.setting)
        return self.times * unit

    @property
    def refusal(self) -> str:
        return gettext(self.wording) % {"limit": self.limit, "minutes": self.seconds // 60}

    def spend(self, who: object) -> int:
        """Count one use. Returns 0, or over the limit the seconds left to wait."""
        now = time.time()
        start = cache.get_or_set(f"rate:{self.name}:{who}", now, self.seconds) or now
        counter = f"rate:{self.name}:{who}:{start}"
        cache.add(counter, 0, 2 * self.seconds)
        try:
            used = cache.incr(counter)
        except ValueError:  # the cache has just lost it
            return 0
        return max(1, ceil(start + self.seconds - now)) if used > self.limit else 0


def _for_a_network(name: str, times: int, wording: str) -> Rate:
    return Rate(name, times, "PEOPLE_PER_ADDRESS", 600, wording)


# A whole bar shares one address. These let all of it arrive at once, and each get a form wrong twice.
GUESTS = _for_a_network(
    "guests",
    3,
    gettext_noop("Too many guests from this network: the limit is %(limit)s in %(minutes)s minutes."),
)
SIGNUPS = _for_a_network(
    "signups",
    3,
    gettext_noop("Too many sign-ups from this network: the limit is %(limit)s in %(minutes)s minutes."),
)
LOGINS = _for_a_network(
    "logins",
    5,
    gettext_noop("Too many logins from this network: the limit is %(limit)s in %(minutes)s minutes."),
)
RESETS = _for_a_network(
    "resets",
    3,
    gettext_noop(
        "Too many password resets from this network: the limit is %(limit)s in %(minutes)s minutes."
    ),
)


def limited(rate: Rate, view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Counts the forms that are sent to `view` from each network."""

    @wraps(view)
    def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD") and (wait := rate.spend(network_of(request))):
            response = too_often(request, rate.refusal)
            response["Retry-After"] = wait
            return response
        return view(request, *args, **kwargs)

    return counted


def too_often(request: HttpRequest, limit: str) -> HttpResponse:
    return render(request, "429.html", {"limit": limit}, status=429)


def refuse_for_allauth(request: HttpRequest) -> HttpResponse:
    """allauth does not say which limit it met, but only two of its pages have one that leads here."""
    if request.resolver_match and request.resolver_match.url_name == "account_reset_password":
        return too_often(request, gettext("The limit is 3 password resets in 5 minutes for each email."))
    return too_often(request, gettext("The limit is 5 password changes a minute."))
