"""Playing without an account. A guest is a user with no password, whom only the session knows."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common.addresses import network_of
from common.ratelimit import GUESTS

View = Callable[..., HttpResponse]

KEPT_FOR = timedelta(days=30)
FORGOTTEN_AT_A_TIME = 5000

#: Sent with `guest` before one is deleted, for other parts to drop what was that guest's alone.
forgetting_guest = Signal()


class TooManyGuests(Exception):
    def __init__(self) -> None:
        self.message = GUESTS.refusal
        super().__init__(self.message)


def player_for(request: HttpRequest) -> User:
    """The user who is logged in, or else a new guest, who then is. Call it only for a POST."""
    if not request.user.is_authenticated:
        if GUESTS.spend(network_of(request)):
            raise TooManyGuests
        login(request, _new_guest(), backend=settings.AUTHENTICATION_BACKENDS[0])
    user = cast(User, request.user)
    if user.is_guest:
        request.session.set_expiry(int(KEPT_FOR.total_seconds()))
        User.objects.filter(pk=user.pk).update(last_login=timezone.now())
    return user


def _new_guest(digits: int = 4) -> User:
    name = _("Guest-%(number)s") % {"number": secrets.choice(range(10 ** (digits - 1), 10**digits))}
    try:
        with transaction.atomic():
            return User.objects.create_user(name, is_guest=True, last_login=timezone.now())
    except IntegrityError:
        return _new_guest(digits + 1)


def account_required(view: View) -> View:
    """Like `login_required`, but a guest is asked to register first."""

    @wraps(view)
    @login_required
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if cast(User, request.user).is_guest:
            return redirect_to_login(request.get_full_path(), "account_signup")
        return view(request, *args, **kwargs)

    return guarded


def open_to_guests(view: View) -> View:
    """For allauth's pages that turn away whoever is logged in. The guest moves to `request.guest`."""

    @wraps(view)
    def opened(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated and request.user.is_guest:
            request.guest = User.objects.get(pk=request.user.pk)  # type: ignore[attr-defined]
            request.user = AnonymousUser()
        return view(request, *args, **kwargs)

    return opened


def forget_idle_guests() -> None:
    """Their sessions have expired, so nobody can come back as one of them."""
    idle = User.objects.filter(is_guest=True, is_active=True, last_login__lt=timezone.now() - KEPT_FOR)
    for guest in idle[:FORGOTTEN_AT_A_TIME]:
        with transaction.atomic():
            forgetting_guest.send(User, guest=guest)
            # The row stays for a report about this guest, or for someone else's history.
            idle.filter(pk=guest.pk).update(is_active=False)
            if not guest.reports.exists():
                with suppress(ProtectedError):
                    guest.delete()
