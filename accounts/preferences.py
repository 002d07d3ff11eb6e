"""The language and time zone of a request: the account's choice, or else the browser's."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import OperationalError
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User

# Set by js/device.js.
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


def last_language(user: User) -> str:
    """For what is sent while they are away: their choice, or else their browser's at their last visit."""
    wishes = (user.language, user.browser_language)
    return next((each for each in wishes if each[:2] in dict(settings.LANGUAGES)), settings.LANGUAGE_CODE)


def last_zone(user: User) -> ZoneInfo:
    wishes = (user.time_zone, user.browser_time_zone)
    return ZoneInfo(next((zone for zone in wishes if zone in known_zones()), settings.TIME_ZONE))


@contextmanager
def as_read_by(user: User) -> Iterator[None]:
    """Words and dates come out in that language and zone."""
    with translation.override(last_language(user)), timezone.override(last_zone(user)):
        yield


def remember_browser(user: User, request: HttpRequest) -> None:
    """Writes only when it says something new. What it doesn't say leaves what was known."""
    said = {}
    if "Accept-Language" in request.headers or settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
        said["browser_language"] = with_region(translation.get_language_from_request(request), request)
    if (zone := request.COOKIES.get(ZONE_COOKIE)) and zone in known_zones():
        said["browser_time_zone"] = zone
    if any(getattr(user, name) != value for name, value in said.items()):
        with suppress(OperationalError):  # a full or busy database must not cost them the page
            User.objects.filter(pk=user.pk, is_deleted=False).update(**said)


class PreferencesMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        request.LANGUAGE_CODE = language_for(request.user, request)
        translation.activate(with_region(request.LANGUAGE_CODE, request))
        timezone.activate(zone_for(request.user, request))

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # Afterwards, so that it counts for someone who has just logged in or become a guest.
        if request.user.is_authenticated:
            remember_browser(request.user, request)
        return response
