"""The language and time zone of a request: the account's choice, or else the browser's."""

import re
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User

# Set by accounts/time_zone.js.
ZONE_COOKIE = "time_zone"
# Django's plain English writes 12/31, as only these countries do.
MONTH_FIRST = {"US", "PH", "CA"}


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def language_for(user: User | AnonymousUser | None, request: HttpRequest) -> str:
    chosen = getattr(user, "language", "")
    return chosen if chosen in dict(settings.LANGUAGES) else translation.get_language_from_request(request)


def with_region(language: str, request: HttpRequest) -> str:
    """The language with the order of dates that is usual where the browser is from."""
    region = re.search(r"-([A-Z]{2}|\d{3})\b", request.headers.get("Accept-Language", "").upper())
    return "en-gb" if language == "en" and region and region[1] not in MONTH_FIRST else language


def zone_for(user: User | AnonymousUser | None, request: HttpRequest) -> str:
    wishes = (getattr(user, "time_zone", ""), request.COOKIES.get(ZONE_COOKIE))
    return next((zone for zone in wishes if zone and zone in known_zones()), settings.TIME_ZONE)


class PreferencesMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        request.LANGUAGE_CODE = language_for(request.user, request)
        translation.activate(with_region(request.LANGUAGE_CODE, request))
        timezone.activate(zone_for(request.user, request))
