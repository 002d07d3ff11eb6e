"""How often people may try to get in, or do what is costly on their account's pages."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from common.ratelimit import HOUR, MINUTE, Rate, too_often_page
from common.refusals import Refusal


def _for_a_network(name: str, times: int, wording: StrOrPromise) -> Rate:
    return Rate(name, times, 10 * MINUTE, wording, code="too_many", scaled_by="PEOPLE_PER_ADDRESS")


# A whole bar shares one address. These let all of it arrive at once, and each get a form wrong twice.
GUESTS = _for_a_network(
    "guests", 3, _("Too many guests from this network: the limit is %(limit)s in %(minutes)s minutes.")
)
SIGNUPS = _for_a_network(
    "signups", 3, _("Too many sign-ups from this network: the limit is %(limit)s in %(minutes)s minutes.")
)
LOGINS = _for_a_network(
    "logins", 5, _("Too many logins from this network: the limit is %(limit)s in %(minutes)s minutes.")
)
RESETS = _for_a_network(
    "resets",
    3,
    _("Too many password resets from this network: the limit is %(limit)s in %(minutes)s minutes."),
)

FAILED_LOGINS_ANYWHERE = Rate(
    "failed-logins",
    200,
    10 * MINUTE,
    _(
        "Too many failed attempts on this account: the limit is 200 in 10 minutes. "
        "Wait, or reset your password."
    ),
)
WRONG_PASSWORDS = Rate("passwords", 10, 5 * MINUTE, _("You can try 10 times in 5 minutes. Wait a little."))
EXPORTS = Rate("exports", 5, HOUR, _("You can download your data 5 times an hour. Try again later."))

_NO_LINK = _("No link was sent: the limit is 10 an hour, and 3 in 5 minutes for each email.")
LINKS_OF_A_USER = Rate("user-links", 10, HOUR, _NO_LINK)
LINKS_TO_AN_EMAIL = Rate("email-links", 3, 5 * MINUTE, _NO_LINK)


def refuse_for_allauth(request: HttpRequest) -> HttpResponse:
    """For ACCOUNT_RATE_LIMITS. allauth does not say which it met, but only two of its pages lead here."""
    if request.resolver_match and request.resolver_match.url_name == "account_reset_password":
        limit = gettext("The limit is 3 password resets in 5 minutes for each email.")
    else:
        limit = gettext("The limit is 5 password changes a minute.")
    return too_often_page(request, Refusal("rate_limited", limit))
