"""Keeps guests out of a site that has none, and outsiders out of one that is for members only.

Sockets are not requests: `accounts/callers.py` does the same for them.
"""

from contextlib import suppress

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.callers import bearer
from accounts.decorators import page_of_the_button
from accounts.guests import set_guest_aside
from accounts.site.current import current_site
from common.refusals import Refusal, json_error

#: The only views that a members-only site opens to outsiders.
OPEN_TO_OUTSIDERS = {
    # Coming in.
    *("account_login", "account_logout", "account_signup", "account_application", "account_inactive"),
    *("account_reset_password", "account_reset_password_done", "account_reset_password_from_key"),
    "first_run:admin",
    # What those pages are made of.
    *("set_language", "javascript-catalog", "manifest", "service_worker", "offline", "favicon", "preview"),
    *("logo", "legal:privacy", "legal:terms"),
    # Stopping mail and pushes, and keeping a device's own subscription.
    *("unsubscribe", "push_device", "push_off", "push_renew"),
}
_API = "/api/v1/"


class AdmissionMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if not current_site().allows_guests:
            set_guest_aside(request)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if not current_site().members_only or _is_open(request) or _is_member(request):
            return None
        if request.path.startswith(_API) or _is_from_a_script(request):
            return json_error(Refusal("unauthorized", _("This site is only for its members. Log in.")))
        is_a_page = request.method in ("GET", "HEAD")
        return redirect_to_login(request.get_full_path() if is_a_page else page_of_the_button(request))

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """No cache between here and a member may keep their answer for somebody else."""
        if current_site().members_only and not _is_open(request):
            patch_cache_control(response, private=True)
        return response


def _is_open(request: HttpRequest) -> bool:
    route = request.resolver_match
    return route is not None and route.view_name in OPEN_TO_OUTSIDERS


def _is_member(request: HttpRequest) -> bool:
    if request.path.startswith(_API):
        with suppress(PermissionDenied):
            if bearer(request):
                return True
    return request.user.is_authenticated


def _is_from_a_script(request: HttpRequest) -> bool:
    """It would follow a redirect, and take the login page for its answer."""
    return "Sec-Fetch-Mode" in request.headers and "text/html" not in request.headers.get("Accept", "")
