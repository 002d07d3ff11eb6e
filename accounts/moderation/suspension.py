"""Shutting someone out, and letting them back. Open sockets notice through `callers.shut_out`."""

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal

from accounts.models import User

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
