from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_TAKEN, User
from accounts.names import NAME_LENGTH, is_well_formed


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _("That email and password don't match."),
        "username_password_mismatch": _("That name and password don't match."),
        "enter_current_password": _("That isn't your current password."),
        "too_many_login_attempts": _("Too many failed attempts. Try again in a few minutes."),
    }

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
