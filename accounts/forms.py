"""allauth's forms, in the site's own words."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.core import mail
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.names import NAME_LENGTH

# The libraries translate these with "usted". Naming them here lets our catalogue say "tú" instead.
REWORDED = (
    gettext_noop("You must type the same password each time."),
    gettext_noop("Enter a valid email address."),
    gettext_noop("Forgot your password?"),
)


class PlainForm(forms.Form):
    """Labels that are not repeated as placeholders, and one line of advice on passwords."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)
        if "password1" in self.fields:
            self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
            self.fields["password2"].label = _("Repeat the password")


class LoginForm(PlainForm, allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or email")
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")

    def clean_login(self) -> str:
        """Typing "jose" finds José, and spends the same allowance of attempts."""
        login: str = super().clean_login()
        user = User.named(login).first()
        return user.username if user else login


class SignupForm(PlainForm, allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Player name")
        self.fields["username"].help_text = _("Other players will see it. No spaces.")
        self.fields["username"].widget.attrs["maxlength"] = NAME_LENGTH
        self.fields["email"].help_text = _("Only for getting back in if you forget your password.")


class ChangePasswordForm(PlainForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(PlainForm, allauth.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(PlainForm, allauth.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        if not self.users:
            # So that a mail server's outage does not tell which addresses have an account.
            with mail.get_connection():
                pass
        return super().save(request, **kwargs)


class ResetPasswordKeyForm(PlainForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass
