"""Devices follow their account: its logins, its suspension, its export and its deletion."""

from collections.abc import Iterable, Mapping
from typing import Any

from allauth.account.signals import password_changed, user_signed_up
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.moderation.suspension import suspending
from accounts.notifications.delivery import devices
from accounts.notifications.delivery.models import GatheredMail
from accounts.notifications.delivery.push_services import service_of
from accounts.personal_data import deleting_account, exported


@receiver(user_logged_in)
def _take_over_the_browser(request: HttpRequest, user: User, **signal: object) -> None:
    devices.at(request).exclude(user=user).delete()


@receiver(user_logged_out)
def _forget_this_device(request: HttpRequest, **signal: object) -> None:
    devices.at(request).delete()


@receiver([password_changed, user_signed_up])
def _keep_this_device(request: HttpRequest, user: User, **signal: object) -> None:
    """It stays logged in through a new password, or a guest's first, unlike the others."""
    devices.at(request).filter(user=user).update(login=user.get_session_auth_hash())


@receiver([suspending, deleting_account])
def _forget_every_device(user: User, **signal: object) -> None:
    user.devices.all().delete()


@receiver(deleting_account)
def _forget_the_last_mail(user: User, **signal: object) -> None:
    GatheredMail.objects.filter(user=user).delete()


@exported("devices")
def _devices(user: User) -> Iterable[Mapping[str, Any]]:
    """Without their addresses and keys, which are secrets."""
    for device in user.devices.order_by("pk"):
        yield {"push_service": service_of(device.endpoint), "created_at": device.created_at}


@exported("last_gathered_mail")
def _last_gathered_mail(user: User) -> Iterable[Mapping[str, Any]]:
    return GatheredMail.objects.filter(user=user).values("sent_at")
