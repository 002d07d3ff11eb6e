from zlib import crc32

from django.db import models
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

DEFAULT_NAME = "Tapete"
MAX_NAME_LENGTH = 40
MAX_WELCOME_LENGTH = 500


class SiteSettings(models.Model):
    """What the host has chosen. There is one row at most: read it with `accounts.site.current`."""

    class SignUp(models.TextChoices):
        OPEN = "open", _("Anyone can sign up")
        INVITATION = "invitation", _("Only with an invitation link")
        APPROVAL = "approval", _("Staff approve each new account")

    class Listing(models.TextChoices):
        ANYONE = "anyone", _("Anyone with an account")
        PERMITTED = "permitted", _("Only those who have the permission")

    id = models.PositiveSmallIntegerField(primary_key=True, editable=False)

    name = models.CharField(_("name of the site"), max_length=MAX_NAME_LENGTH, default=DEFAULT_NAME)
    #: Changes with the logo, and is empty without one.
    logo_version = models.CharField(max_length=16, blank=True, editable=False)
    welcome = models.TextField(
        _("welcome text"),
        max_length=MAX_WELCOME_LENGTH,
        blank=True,
        help_text=_("Shown on the home page. Up to 500 characters."),
    )
    contact = models.CharField(
        _("contact"),
        max_length=200,
        blank=True,
        help_text=_("An email address, a phone number or a web address. Everyone can see it."),
    )

    responsible = models.CharField(
        _("who is responsible"),
        max_length=200,
        blank=True,
        help_text=_("The person or association that answers for this site and its players' data."),
    )

    sign_up = models.CharField(_("who can sign up"), max_length=10, choices=SignUp, default=SignUp.OPEN)
    guests = models.BooleanField(_("anyone can play as a guest, with no account"), default=True)
    members_only = models.BooleanField(
        _("only members can see the site"),
        default=False,
        help_text=_(
            "It also turns off play as a guest, and entrants' personal links. "
            "With open sign-up, anyone can become a member."
        ),
    )
    listing = models.CharField(
        _("who may list a tournament publicly"),
        max_length=10,
        choices=Listing,
        default=Listing.ANYONE,
        help_text=_(
            "You give the permission on each user's page. Everyone else can still organise private ones."
        ),
    )

    #: How many first-run links have been used. Each link is signed with it, and so works once.
    first_runs = models.PositiveSmallIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        default_permissions = ["change"]
        permissions = [("list_tournament", "Can list a tournament publicly")]
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name

    @property
    def look(self) -> str:
        """Changes with the name and the logo, for whatever keeps a copy. Empty while both are Tapete's."""
        is_plain = self.name == DEFAULT_NAME and not self.logo_version
        return "" if is_plain else f"{crc32(self.name.encode()):x}{self.logo_version}"

    @property
    def logo_url(self) -> str:
        return self.image_url("logo")

    @property
    def icon_url(self) -> str:
        """The small square one, for the header and the browser's tab."""
        return self.image_url("icon-192") if self.logo_version else static("img/favicon.svg")

    @property
    def touch_icon_url(self) -> str:
        return self.image_url("icon-maskable")

    def image_url(self, name: str) -> str:
        if self.logo_version:
            return reverse("logo", args=[self.logo_version, name])
        return static(f"img/{'icon-512' if name == 'logo' else name}.png")

    @property
    def allows_guests(self) -> bool:
        return self.guests and not self.members_only


class LogoImage(models.Model):
    """The logo, or an icon made from it. In the database, so that every process and backup has it."""

    name = models.CharField(primary_key=True, max_length=20)
    png = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
