from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.forms import Form
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.addresses import address_of
from accounts.links import site_link
from accounts.models import NAME_TAKEN, User
from accounts.names import NAME_LENGTH, is_well_formed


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

    def get_reset_password_from_key_url(self, key: str) -> str:
        user, token = key.split("-", 1)
        return site_link(reverse("account_reset_password_from_key", args=[user, token]))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = User.normalize_username(username)
        if not is_well_formed(name):
            message = gettext(
                "Use up to %(most)s letters, digits, dots, hyphens or underscores, with no spaces."
            )
            raise ValidationError(message, params={"most": NAME_LENGTH})
        if not shallow and User.named(name).exists():
            raise ValidationError(NAME_TAKEN)
        return name

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        """Nobody logs in as a sample player, even one whom staff gave a password."""
        if user.is_sample:
            return self.respond_user_inactive(request, user)
        return super().pre_login(request, user, **kwargs)

    def new_user(self, request: HttpRequest) -> User:
        """A guest who registers stays the same user, and so keeps every match."""
        return getattr(request, "guest", None) or User()

    def save_user(self, request: HttpRequest, user: User, form: Form, commit: bool = True) -> User:
        # This hashes the password, which is too slow for a transaction.
        super().save_user(request, user, form, commit=False)
        with transaction.atomic():
            if user.pk and not User.objects.filter(pk=user.pk, is_guest=True).update(is_guest=False):
                raise IntegrityError("This guest has registered already.")
            user.is_guest = False
            user.save()
        return user
