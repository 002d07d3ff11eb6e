"""The cookies that the site sets, as the privacy page lists them."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.utils.translation import gettext as _

from accounts import guests, preferences
from accounts.notifications.delivery import devices
from accounts.notifications.delivery.views import COOKIE_LASTS
from tournaments.reading.budget import MAX_LAG_SECONDS
from tournaments.reading.parts import ACTED_COOKIE

#: js/device.js sets it.
ZONE_COOKIE_LASTS = timedelta(days=365)


class Cookie(NamedTuple):
    name: str
    purpose: str
    lasts: str


def cookies() -> list[Cookie]:
    """In the active language."""
    return [
        Cookie(
            settings.SESSION_COOKIE_NAME,
            _("Keeps you logged in, or remembers which guest you are."),
            _("%(days)s days, or %(guest_days)s for a guest")
            % {
                "days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
                "guest_days": guests.KEPT_FOR.days,
            },
        ),
        Cookie(
            settings.CSRF_COOKIE_NAME,
            _("Stops other sites from sending forms in your name."),
            _days(timedelta(seconds=settings.CSRF_COOKIE_AGE or 0)),
        ),
        Cookie(preferences.ZONE_COOKIE, _("Shows times in your time zone."), _days(ZONE_COOKIE_LASTS)),
        Cookie(
            settings.LANGUAGE_COOKIE_NAME,
            _("Remembers the language, if you choose one."),
            _("Until you close the browser"),
        ),
        Cookie(devices.COOKIE, _("Knows this device, if you turn on push."), _days(COOKIE_LASTS)),
        Cookie(
            CookieStorage.cookie_name,
            _("Carries a confirmation or an error to the next page."),
            _("Until it is shown"),
        ),
        Cookie(
            ACTED_COOKIE,
            _("Shows you at once what you have just changed in a tournament."),
            _("%(number)s seconds") % {"number": MAX_LAG_SECONDS},
        ),
    ]


def _days(period: timedelta) -> str:
    return _("%(number)s days") % {"number": period.days}
