"""Shutting someone out, and letting them back. Open sockets notice through `callers.shut_out`."""

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal

#: Sent with `user` inside the transaction that suspends them.
suspending = Signal()


def suspend(user: User) -> None:
    """Ends every session and token for good: restoring the account brings none of them back."""
    with transaction.atomic():
        User.objects.filter(pk=user.pk).update(is_active=False, suspensions=F("suspensions") + 1)
        user.tokens.all().delete()
        suspending.send(User, user=user)
    user.refresh_from_db(fields=["is_active", "suspensions"])


def restore(user: User) -> None:
    User.objects.filter(pk=user.pk, is_deleted=False).update(is_active=True)
    user.refresh_from_db(fields=["is_active"])


def in_good_standing(user_id: int | None) -> User:
    """Read afresh each time, since a socket stays open for a moment after its account is suspended."""
    if user_id is None:
        raise Refusal("unauthorized", _("Log in to do that."))
    if (user := User.objects.filter(pk=user_id, is_active=True).first()) is None:
        raise Refusal("forbidden", _("Your account is suspended."))
    return user
