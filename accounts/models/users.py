"""People, and the tokens of their programs."""

from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import fold

NAME_TAKEN = _("That name is taken. Capitals and accents don't make it a different one.")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """`createsuperuser` asks this whether a name is taken."""
        return self.get(folded_name=fold(username or ""))


class User(auth.AbstractUser):
    # Text, because folding can lengthen a name: "ß" becomes "ss".
    folded_name = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    is_bot = models.BooleanField(
        _("bot account"),
        default=False,
        help_text=_("A program plays with it. Everyone sees the mark, and it can't join the ranked queue."),
    )
    # Made by `tapete demo`.
    is_sample = models.BooleanField(default=False, editable=False)
    # A deleted account is inactive too, and has kept nothing but its id.
    is_deleted = models.BooleanField(_("deleted"), default=False, editable=False)
    # Blank follows the browser.
    language = models.CharField(_("language"), max_length=10, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    # Signed into every session, so that none outlives a suspension.
    suspensions = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return gettext("Deleted player") if self.is_deleted else self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "folded_name"}
        super().save(*args, **kwargs)

    @property
    def marked_name(self) -> str:
        """For plain text, where no badge can tell of a bot account."""
        return gettext("%(name)s (bot)") % {"name": self} if self.is_bot else str(self)

    def clean(self) -> None:
        super().clean()
        if self.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        usual: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        if not self.suspensions:
            return usual
        return salted_hmac(usual, str(self.suspensions), secret=secret, algorithm="sha256").hexdigest()

    @classmethod
    def named(cls, name: str) -> models.QuerySet["User"]:
        """The user with this name, whatever its case and accents."""
        return cls.objects.filter(folded_name=fold(name))


class Token(models.Model):
    """Lets a program act as a user. Only its hash is kept, so a copy of the database gives none away."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens", verbose_name=_("user"))
    name = models.CharField(_("name"), max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name or f"#{self.pk}"
