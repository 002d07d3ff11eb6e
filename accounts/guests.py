"""Playing without an account. A guest is a user with no password, whom only the session knows."""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.callers import user_of
from accounts.models import User
from accounts.rates import GUESTS
from accounts.renaming.display import GUEST_NAME
from accounts.site.current import current_site
from common.addresses import network_of
from common.refusals import Refusal

KEPT_FOR = timedelta(days=30)
RENEWED_EVERY = timedelta(days=1)
FORGOTTEN_AT_A_TIME = 5000

#: Sent with `guest` before one is deleted, for other parts to drop what was that guest's alone.
forgetting_guest = Signal()
#: Each receiver answers with a subquery of the ids of guests who are to be kept, however idle.
keeping_guests = Signal()


def player_for(request: HttpRequest) -> User:
    """The user who is logged in, or else a new guest, who then is. It may refuse. Only for a POST."""
    if not request.user.is_authenticated:
        if not current_site().allows_guests:
            raise Refusal("guest", _("You need an account to play here. Log in or register."))
        GUESTS.spend(network_of(request))
        login(request, _new_guest(), backend=settings.AUTHENTICATION_BACKENDS[0])
    user = user_of(request)
    if user.is_guest:
        _keep(request)
    return user


def set_guest_aside(request: HttpRequest) -> None:
    """Makes a guest a visitor. They move to `request.guest`, so that registering keeps their matches."""
    if request.user.is_authenticated and request.user.is_guest:
        request.guest = User.objects.get(pk=request.user.pk)  # type: ignore[attr-defined]
        request.user = AnonymousUser()


class ReturningGuestMiddleware(MiddlewareMixin):
    """A slow match can outlast a session, so any visit renews a guest's, at most once a day."""

    def process_request(self, request: HttpRequest) -> None:
        user = request.user
        last = user.last_login if user.is_authenticated and user.is_guest else None
        if last and last < timezone.now() - RENEWED_EVERY:
            _keep(request)


def _keep(request: HttpRequest) -> None:
    request.session.set_expiry(int(KEPT_FOR.total_seconds()))
    User.objects.filter(pk=user_of(request).pk).update(last_login=timezone.now())


def _new_guest(digits: int = 4) -> User:
    name = _(GUEST_NAME) % {"number": secrets.choice(range(10 ** (digits - 1), 10**digits))}
    try:
        with transaction.atomic():
            return User.objects.create_user(name, is_guest=True, last_login=timezone.now())
    except IntegrityError:
        return _new_guest(digits + 1)


def forget_idle_guests() -> None:
    """Their sessions have expired, so nobody can come back as one of them."""
    idle = User.objects.filter(is_guest=True, is_active=True, last_login__lt=timezone.now() - KEPT_FOR)
    answers: list[Any] = keeping_guests.send(User)
    for _receiver, kept in answers:
        idle = idle.exclude(pk__in=kept)
    for guest in idle[:FORGOTTEN_AT_A_TIME]:
        with transaction.atomic():
            forgetting_guest.send(User, guest=guest)
            # The row stays for a report about this guest, or for someone else's history.
            idle.filter(pk=guest.pk).update(is_active=False)
            if not guest.reports.exists():
                with suppress(ProtectedError):
                    guest.delete()
