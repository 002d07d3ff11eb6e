"""Addresses that only take a POST, and so are no place to return to after logging in."""

from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts.guests import View


def post_only(view: View) -> View:
    """`require_POST`, to go above a guard. Whoever must log in first comes back to the button's page."""

    @require_POST
    @wraps(view)
    def pressed(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        onward = urlsplit(response.get("Location", ""))
        if QueryDict(onward.query).get("next") == request.get_full_path():
            return redirect_to_login(_page_of_the_button(request), onward.path)
        return response

    return pressed


def _page_of_the_button(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return "/"
    return urlsplit(referrer)._replace(scheme="", netloc="").geturl()
