"""allauth's forms, in the site's own words."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.core import mail
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.mail import has_mail_server
from accounts.models import User
from accounts.names import NAME_LENGTH
from accounts.renaming.changes import who_logs_in_as
from accounts.renaming.display import poses_as_staff

EMAIL_LENGTH = 254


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


def what_an_email_is_for() -> str:
    if has_mail_server():
        return _("Only for getting back in if you forget your password.")
    return _("Only for logging in with it instead of your name.")


class LoginForm(PlainForm, allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or email")
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")

    def clean_login(self) -> str:
        """Typing "jose" finds José, and spends the same allowance of attempts."""
        login: str = super().clean_login()
        user = who_logs_in_as(login)
        return user.username if user else login

    def user_credentials(self) -> dict[str, str]:
        """An address needs no confirmation to stand for a name, since the password is the proof."""
        credentials: dict[str, str] = super().user_credentials()
        email = credentials.get("email")
        if email and (user := User.objects.filter(pending_email=email.lower()).last()):
            credentials["username"] = user.username
        return credentials


class NewAccountForm(PlainForm, allauth.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "password2", "email"]
    pending_email = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Player name")
        self.fields["username"].help_text = _("Other players will see it. No spaces.")
        self.fields["username"].widget.attrs["maxlength"] = NAME_LENGTH
        self.fields["email"].help_text = what_an_email_is_for()
        self.fields["email"].validators.append(MaxLengthValidator(EMAIL_LENGTH))

    def clean_email(self) -> str:
        """Kept from allauth, which would say whether it is taken, and let it reset the password."""
        self.pending_email = self.cleaned_data["email"].lower()
        return ""


class SignupForm(NewAccountForm):
    """For the public, who may not take the names that the site's first admin may."""

    def clean_username(self) -> str:
        name: str = super().clean_username()
        if poses_as_staff(name):
            raise forms.ValidationError(_("That name could be taken for the staff. Choose another."))
        return name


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
    def save(self) -> None:
        super().save()
        self.user.tokens.all().delete()
