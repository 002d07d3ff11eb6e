from contextlib import suppress
from typing import Any, cast

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admission import applications
from accounts.admission.models import Application
from accounts.admission.signing_up import WayIn, to_the_answer
from accounts.mail import has_mail_server
from accounts.models import User
from accounts.moderation.players import SUSPEND, Player, end_served_suspension
from accounts.moderation.wording import Entry
from accounts.names import fold
from accounts.preferences import remember_browser
from accounts.rates import FAILED_LOGINS_ANYWHERE
from accounts.site import mail
from common.addresses import address_of, network_of
from common.links import site_link
from common.refusals import Refusal


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _("That email and password don't match."),
        "username_password_mismatch": _("That name and password don't match."),
        "enter_current_password": _("That isn't your current password."),
        "too_many_login_attempts": _("Too many failed attempts: the limit is 10 in 5 minutes."),
    }

    def get_client_ip(self, request: HttpRequest) -> str:
        return str(address_of(request))

    def get_from_email(self) -> str:
        return mail.sender()

    def format_email_subject(self, subject: str) -> str:
        return mail.subject(subject)

    def get_reset_password_from_key_url(self, key: str) -> str:
        user, token = key.split("-", 1)
        return site_link(reverse("account_reset_password_from_key", args=[user, token]))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        User().check_new_name(username)
        return User.normalize_username(username)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Counts by name and network, so that a stranger's guesses don't shut the owner out."""
        target = _target_of(credentials)
        try:
            FAILED_LOGINS_ANYWHERE.check(target)
        except Refusal as refusal:
            raise ValidationError(refusal.message, refusal.code) from None
        super().pre_authenticate(request, username=f"{target} {network_of(request)}")

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        with suppress(Refusal):  # the next try is refused
            FAILED_LOGINS_ANYWHERE.spend(_target_of(credentials))

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        """Nobody logs in as a sample player, even one whom staff gave a password."""
        if user.is_sample:
            return self.respond_user_inactive(request, user)
        if not user.is_active:
            if application := Application.objects.filter(user=user).first():
                remember_browser(user, request)  # for the language of the answer
                return to_the_answer(application)
            end_served_suspension(user)
            if act := Player(user).under(SUSPEND.name):  # They have just given their password.
                return render(request, "account/suspended.html", {"entry": Entry(act)})
        return super().pre_login(request, user, **kwargs)

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        """An address that can reset the password, and may be a stranger's, is worth a reminder."""
        response = super().post_login(request, user, **kwargs)
        confirming = response.get("Location", "").startswith(reverse("account_email"))
        if user.email and not user.email_confirmed and has_mail_server() and not confirming:
            messages.info(request, gettext("Please confirm your email. You can do it under Account."))
        return response

    def new_user(self, request: HttpRequest) -> User:
        """A guest who registers stays the same user, and so keeps every match."""
        if _way_in(request).needs_approval:
            return User(is_active=False)
        return getattr(request, "guest", None) or User()

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        # This hashes the password, which is too slow for a transaction.
        super().save_user(request, user, form, commit=False)
        user.email, user.pending_email = "", form.pending_email  # type: ignore[attr-defined]
        with transaction.atomic():
            if user.pk and not User.objects.filter(pk=user.pk, is_guest=True).update(is_guest=False):
                raise IntegrityError("This guest has registered already.")
            user.is_guest = False
            user.save()
            _way_in(request).use_invitation()
            if _way_in(request).needs_approval:
                guest, introduction = getattr(request, "guest", None), form.cleaned_data["introduction"]
                applications.apply(user, guest=guest, introduction=introduction)
        return user


def _way_in(request: HttpRequest) -> WayIn:
    """The sign-up view has found it."""
    return cast(WayIn, request.way_in)  # type: ignore[attr-defined]


def _target_of(credentials: dict[str, Any]) -> str:
    """What is guessed at: a name or an email, and its password. So a new password starts a new count."""
    if email := credentials.get("email"):
        login, owners = email.lower(), User.objects.filter(email=email.lower()).order_by("-email_confirmed")
    else:
        login, owners = fold(credentials["username"]), User.named(credentials["username"])
    return f"{login} {owners.values_list('password', flat=True).first()}"
