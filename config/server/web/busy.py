"""The answer to a request that is turned away. It is made on the event loop, so it must cost very little."""

import sys
from functools import cache
from urllib.parse import urlsplit

from csp.utils import build_policy
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import format_html_join
from django.utils.translation import gettext, gettext_noop
from django.views import defaults

from accounts.site.current import last_known_site
from common.refusals import STATUSES, Refusal, json_error
from config.server.web.page_limit import pages_a_minute

#: A page waits up to twice as long, at random, so that a crowd does not come back together.
RETRY_SECONDS = 3

_WORDINGS = {
    "busy": gettext_noop("The site is very busy. Try again in a few seconds."),
    "rate_limited": gettext_noop("Too many pages from this network: the limit is %(limit)s a minute."),
}


def no_room(request: HttpRequest) -> HttpResponse:
    return _refuse(request, "busy", RETRY_SECONDS)


def over_the_limit(request: HttpRequest, seconds: int) -> HttpResponse:
    return _refuse(request, "rate_limited", seconds)


def server_error(request: HttpRequest) -> HttpResponse:
    """A database that is locked, hung or full may be well again soon."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return _refuse(request, "busy", RETRY_SECONDS, begun=True)
    return defaults.server_error(request)


def _refuse(request: HttpRequest, code: str, seconds: int, *, begun: bool = False) -> HttpResponse:
    language = translation.get_language_from_request(request)
    message = _message(code, language, pages_a_minute())
    if request.path.startswith("/api/v1/") or "text/html" not in request.META.get("HTTP_ACCEPT", ""):
        response: HttpResponse = json_error(Refusal(code, message))
    else:
        fields = "" if begun else _fields_to_send_again(request)  # part of it may have been done
        retry = "form" if fields else "page" if request.method == "GET" else "by_hand"
        page = _page(message, STATUSES[code], language, retry, last_known_site().look)
        page = page.replace("{seconds}", str(seconds)).replace("{fields}", fields)
        response = HttpResponse(page, status=STATUSES[code], headers=_page_headers())
    response["Retry-After"] = seconds
    response["Cache-Control"] = "no-store"
    response["Content-Length"] = len(response.content)
    return response


def _fields_to_send_again(request: HttpRequest) -> str:
    """Only a form of our own is repeated, or another site could have us send one in its place."""
    if request.content_type != "application/x-www-form-urlencoded":
        return ""
    try:
        if urlsplit(request.headers.get("Origin", "")).netloc != request.get_host():
            return ""
        fields = [(name, value) for name, values in request.POST.lists() for value in values]
    except (BadRequest, SuspiciousOperation, ValueError):
        return ""
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)


@cache
def _message(code: str, language: str, limit: int) -> str:
    with translation.override(language):
        return gettext(_WORDINGS[code]) % {"limit": limit}


@cache
def _page(message: str, status: int, language: str, retry: str, _look: str) -> str:
    context = {"status": status, "message": message, "retry": retry}
    with translation.override(language):
        return render_to_string("busy.html", context)


@cache
def _page_headers() -> dict[str, str]:
    return {"Content-Security-Policy": build_policy(), "X-Content-Type-Options": "nosniff"}
