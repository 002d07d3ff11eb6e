"""The forms with which people look after their own account."""

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import mail, tokens
from accounts.forms.auth import EMAIL_LENGTH, PlainForm, what_an_email_is_for
from accounts.models import User
from accounts.moderation import blocks
from accounts.names import NAME_LENGTH
from accounts.personal_data import delete_account
from accounts.preferences import known_zones, zone_for
from accounts.rates import WRONG_PASSWORDS
from accounts.renaming.changes import choose_display_name
from common.refusals import Refusal, refusals_in

# The other zones are old aliases and bare offsets.
REGIONS = (
    "Africa",
    "America",
    "Antarctica",
    "Arctic",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
    "UTC",
)


class OwnForm(PlainForm):
    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.user = request, user

    def submit(self) -> bool:
        """Act if the form was sent and is right. Otherwise it holds the reason."""
        if self.is_valid():
            with refusals_in(self):
                self.save()
        return self.is_valid()

    def save(self) -> None:
        raise NotImplementedError


class PreferencesForm(OwnForm):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("Same as the browser")), *settings.LANGUAGES]
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), required=False)

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request, user)
        self.initial = {"language": user.language, "time_zone": user.time_zone}
        automatic = gettext("Same as the browser (%(zone)s)") % {"zone": zone_for(None, request)}
        zones = sorted(zone for zone in known_zones() if zone.startswith(REGIONS))
        choices = [("", automatic), *((zone, zone.replace("_", " ")) for zone in zones)]
        self.fields["time_zone"].choices = choices  # type: ignore[attr-defined]

    def save(self) -> None:
        User.objects.filter(pk=self.user.pk).update(**self.cleaned_data)


class DisplayNameForm(OwnForm):
    display_name = forms.CharField(
        label=_("Display name"),
        required=False,
        widget=forms.TextInput(
            {"maxlength": NAME_LENGTH, "autocomplete": "nickname", "autocapitalize": "words"}
        ),
    )

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request, user)
        self.initial = {"display_name": user.display_name}
        advice = gettext("It can have spaces and accents. Leave it empty to be shown as %(name)s.")
        self.fields["display_name"].help_text = advice % {"name": user.username}

    def save(self) -> None:
        with refusals_in(self, "display_name"):
            choose_display_name(self.user, self.cleaned_data["display_name"])


class PasswordGuardedForm(OwnForm):
    """For what someone who finds a phone unlocked must not be able to do."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def clean_password(self) -> None:
        try:
            WRONG_PASSWORDS.spend(self.user.pk)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError(gettext("That isn't your current password."))
        WRONG_PASSWORDS.reset(self.user.pk)


class EmailForm(PasswordGuardedForm):
    email = forms.EmailField(label=_("Email"), required=False, max_length=EMAIL_LENGTH)
    field_order = ["email", "password"]

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request, user)
        self.initial = {"email": user.pending_email or user.email}
        removing = gettext("Leave it empty to remove it.")
        self.fields["email"].help_text = f"{what_an_email_is_for()} {removing}"

    def save(self) -> None:
        mail.change_email(self.user, self.cleaned_data["email"])


class DeleteForm(PasswordGuardedForm):
    def save(self) -> None:
        delete_account(self.user)


class BotForm(PasswordGuardedForm):
    """One way only, or the mark could be dropped for an evening in the queue."""

    def save(self) -> None:
        User.objects.filter(pk=self.user.pk).update(is_bot=True)


class TokenForm(PasswordGuardedForm):
    name = forms.CharField(label=_("Name of the new token"), max_length=100, help_text=_("What will use it."))
    field_order = ["name", "password"]
    token = ""

    def save(self) -> None:
        self.token = tokens.issue_own_token(self.user, name=self.cleaned_data["name"])


class BlockForm(OwnForm):
    name = forms.CharField(
        label=_("Player name"), max_length=150, widget=forms.TextInput(attrs={"autocapitalize": "none"})
    )

    def clean_name(self) -> User:
        other = User.known_as(self.cleaned_data["name"]).filter(is_deleted=False).first()
        if other is None:
            raise ValidationError(gettext("No player has that name."))
        if other == self.user:
            raise ValidationError(gettext("You can't block yourself."))
        return other

    def save(self) -> None:
        blocks.block(blocker=self.user, blocked=self.cleaned_data["name"])
