"""The browsers to which a user's notifications are pushed.

A device outlasts its session, or pushes would stop just when someone has been away for a while. So it has a
cookie of its own, by which a later session there can end it.
"""

import secrets
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.models import User
from accounts.models.users import one_at_a_time
from accounts.notifications.delivery import push_keys
from accounts.notifications.delivery.models import Device
from accounts.notifications.delivery.push_services import MAX_ADDRESS, service_of

COOKIE = "push_device"
#: Of one user. Another takes the place of the oldest.
MAX_DEVICES = 10


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=MAX_ADDRESS)
    p256dh = forms.CharField(max_length=88)
    auth = forms.CharField(max_length=24)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if "endpoint" in given and not service_of(given["endpoint"]):
            self.add_error("endpoint", gettext("That is not an https address of a known push service."))
        if not self.errors and not push_keys.are_a_browsers(given["p256dh"], given["auth"]):
            self.add_error("p256dh", gettext("Those are not the keys of a push subscription."))
        return given


def at(request: HttpRequest) -> QuerySet[Device]:
    """The device that is asking, if it is one."""
    cookie = request.COOKIES.get(COOKIE, "")
    return Device.objects.filter(cookie=cookie) if cookie.isalnum() else Device.objects.none()


def add(request: HttpRequest, user: User, subscription: dict[str, str]) -> Device:
    with one_at_a_time(user):
        at(request).delete()
        own = {"user": user, "cookie": secrets.token_hex(16), "login": user.get_session_auth_hash()}
        device, _ = Device.objects.update_or_create(own | subscription, endpoint=subscription["endpoint"])
        oldest = user.devices.order_by("-pk").values_list("pk", flat=True)[MAX_DEVICES:]
        Device.objects.filter(pk__in=list(oldest)).delete()
    return device


def renew(request: HttpRequest, subscription: dict[str, str]) -> bool:
    taken = Device.objects.filter(endpoint=subscription["endpoint"]).exists()
    return not taken and bool(at(request).update(**subscription))
