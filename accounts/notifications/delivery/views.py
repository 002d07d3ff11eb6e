"""What device.js and the service worker ask of the site, and the page behind a mail's last link."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.callers import user_of
from accounts.decorators import post_only
from accounts.models import User
from accounts.notifications.choices import choose
from accounts.notifications.delivery import devices, mail, push_keys
from accounts.notifications.kinds import KINDS
from accounts.notifications.models import Channel

#: The longest that browsers allow.
COOKIE_LASTS = timedelta(days=400)


@require_safe
@never_cache
def device(request: HttpRequest) -> HttpResponse:
    """Open to all, since a subscription may need renewing after its session has run out."""
    own = devices.at(request).filter(user=request.user.pk or 0).first()
    is_on = own is not None and own.is_logged_in
    return JsonResponse({"on": is_on, "key": push_keys.public_key(), "token": get_token(request)})


@post_only
@login_required
def switch_on(request: HttpRequest) -> HttpResponse:
    form = devices.SubscriptionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": form.errors}, status=400)
    added = devices.add(request, user_of(request), form.cleaned_data)
    response, secure = JsonResponse({"on": True}), settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        devices.COOKIE, added.cookie, COOKIE_LASTS, secure=secure, httponly=True, samesite="Lax"
    )
    return response


@require_POST
def renew(request: HttpRequest) -> HttpResponse:
    form = devices.SubscriptionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": form.errors}, status=400)
    renewed = devices.renew(request, form.cleaned_data)
    return JsonResponse({"on": renewed}, status=200 if renewed else 404)


@require_POST
def switch_off(request: HttpRequest) -> HttpResponse:
    devices.at(request).delete()
    return JsonResponse({"on": False})


@csrf_exempt  # a mail program posts here with no cookie, and the key is all the permission there is
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, user_id: int, key: str) -> HttpResponse:
    """A GET only asks, because mail filters open links."""
    reader = User.objects.filter(pk=user_id, is_deleted=False).first()
    if reader is None or not constant_time_compare(key, mail.unsubscribe_key(reader)):
        return render(request, "notifications/unsubscribe.html", status=403)
    if done := request.method == "POST":
        choose(reader, {(kind, Channel.MAIL): False for kind in KINDS})
    return render(request, "notifications/unsubscribe.html", {"reader": reader, "done": done})
