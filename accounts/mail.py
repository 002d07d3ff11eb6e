"""Giving an email address, and proving that it is one's own.

The proof takes both the mailed link and the account's session, so whoever holds a mistyped address has
only half of it.
"""

import logging

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.rates import LINKS_OF_A_USER, LINKS_TO_AN_EMAIL
from common.links import site_link
from common.refusals import Refusal

logger = logging.getLogger(__name__)

_SENDING_NOTHING = {f"django.core.mail.backends.{name}.EmailBackend" for name in ("console", "dummy")}


class _Keys(PasswordResetTokenGenerator):
    key_salt = "accounts.mail"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{user.pk} {timestamp} {user.unconfirmed_email}"


keys = _Keys()


def change_email(user: User, email: str) -> None:
    """A confirmed address serves until its successor is confirmed. An empty one removes both."""
    email = email.lower()
    if email and email == user.email:
        _store(user, user.email, confirmed=user.email_confirmed)
    elif email and user.email_confirmed:
        _store(user, user.email, confirmed=True, pending=email)
    else:
        _store(user, "", pending=email)


def confirm(user: User) -> None:
    try:
        _store(user, user.unconfirmed_email, confirmed=True)
    except IntegrityError:
        # Only now, since they have shown that the address is theirs to ask about.
        raise Refusal("taken", _("Another account has that email.")) from None


def send_link(request: HttpRequest, user: User) -> None:
    """Mails the address that awaits confirmation, and tells the user how that went."""
    email = user.unconfirmed_email
    try:
        LINKS_OF_A_USER.spend(user.pk)
        LINKS_TO_AN_EMAIL.spend(email)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return
    try:
        mail_link(user)
    except OSError as error:
        logger.error("Can't send mail through EMAIL_URL: %r", error)
        messages.warning(
            request, _("This site can't send mail just now. Confirm your email later, under Account.")
        )
    else:
        messages.success(
            request, _("To confirm %(email)s, open the link that we sent there.") % {"email": email}
        )


def mail_link(user: User) -> None:
    """Raises OSError if the mail server won't take it."""
    link = site_link(reverse("account_confirm_email", args=[keys.make_token(user)]))
    context = {"user": user, "link": link}
    get_adapter().send_mail("account/email/confirmation", user.unconfirmed_email, context)


def _store(user: User, email: str, *, confirmed: bool = False, pending: str = "") -> None:
    fields = {"email": email, "email_confirmed": confirmed, "pending_email": pending}
    with transaction.atomic():
        User.objects.filter(pk=user.pk).update(**fields)
        # allauth keeps its own copy, through which an old address could still reset the password.
        EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    user.refresh_from_db(fields=list(fields))


def has_mail_server() -> bool:
    return settings.EMAIL_BACKEND not in _SENDING_NOTHING
