"""What guards a view: who may open it, by which method, and how often."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts.callers import user_of
from accounts.guests import set_guest_aside
from common.addresses import network_of
from common.ratelimit import Rate, too_often_page
from common.refusals import Refusal

View = Callable[..., HttpResponse]


def account_required(view: View) -> View:
    """Like `login_required`, but a guest is asked to register first."""

    @wraps(view)
    @login_required
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if user_of(request).is_guest:
            return redirect_to_login(request.get_full_path(), "account_signup")
        return view(request, *args, **kwargs)

    return guarded


def open_to_guests(view: View) -> View:
    """For allauth's pages that turn away whoever is logged in."""

    @wraps(view)
    def opened(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        set_guest_aside(request)
        return view(request, *args, **kwargs)

    return opened


def limited(rate: Rate, view: View) -> View:
    """Counts the forms that are sent to `view` from each network."""

    @wraps(view)
    def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            try:
                rate.spend(network_of(request))
            except Refusal as refusal:
                return too_often_page(request, refusal)
        return view(request, *args, **kwargs)

    return counted


def post_only(view: View) -> View:
    """`require_POST`, to go above a guard. Whoever must log in first comes back to the button's page."""

    @require_POST
    @wraps(view)
    def pressed(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = view(request, *args, **kwargs)
        onward = urlsplit(response.get("Location", ""))
        if QueryDict(onward.query).get("next") == request.get_full_path():
            return redirect_to_login(page_of_the_button(request), onward.path)
        return response

    return pressed


def page_of_the_button(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return "/"
    return urlsplit(referrer)._replace(scheme="", netloc="").geturl()
