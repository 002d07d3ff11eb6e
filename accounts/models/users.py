"""People, and the tokens of their programs."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LENGTH, fold, is_well_formed
from common.queries import by_key

NAME_TAKEN = _("That name is taken. Capitals and accents don't make it a different one.")
NAME_HELD_FOR = timedelta(days=30)


class UserManager(auth.UserManager["User"]):
    def get(self, *args: Any, **lookups: Any) -> "User":
        """Django asks for the user by key at every request and handshake."""
        by_key_alone = not args and len(lookups) == 1 and isinstance(lookups.get("pk"), int)
        if by_key_alone and self is User._default_manager:  # a relation's manager has conditions of its own
            return by_key(User, lookups["pk"])
        return super().get(*args, **lookups)

    def get_by_natural_key(self, username: str | None) -> "User":
        """`createsuperuser` asks this whether a name is taken."""
        return self.get(folded_name=fold(username or ""))

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        """A name and an address from the command line are held to the same rules as any other."""
        self.model().check_new_name(username)
        return super().create_superuser(username, "", password, pending_email=(email or "").lower(), **fields)


class User(auth.AbstractUser):
    # Text, because folding can lengthen a name: "ß" becomes "ss".
    folded_name = models.TextField(unique=True, editable=False)
    # `email` can reset the password. It is confirmed, unless it is older than confirmation itself.
    email_confirmed = models.BooleanField(_("email confirmed"), default=False, editable=False)
    # Any number of accounts can claim an address here, where it gets nothing but its confirmation.
    pending_email = models.EmailField(_("email awaiting confirmation"), blank=True, editable=False)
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
    # No list or profile says that they are here.
    hides_presence = models.BooleanField(default=False, db_default=False, editable=False)
    # What their browser last said, for whatever is sent while they are away.
    browser_language = models.CharField(max_length=10, blank=True, editable=False)
    browser_time_zone = models.CharField(max_length=64, blank=True, editable=False)
    # Signed into every session, so that none outlives a suspension.
    suspensions = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta(auth.AbstractUser.Meta):  # type: ignore[name-defined,misc]
        constraints = [
            models.UniqueConstraint(
                name="one_account_a_confirmed_email",
                fields=["email"],
                condition=models.Q(email_confirmed=True),
            )
        ]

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

    @property
    def confirmed_email(self) -> str:
        """Where the site may write to this user, or "" if nowhere."""
        return self.email if self.email_confirmed else ""

    @property
    def unconfirmed_email(self) -> str:
        """The address that the user has yet to confirm, or "" if none."""
        return self.pending_email or ("" if self.email_confirmed else self.email)

    def check_new_name(self, name: str) -> None:
        """The one rule for taking a name, by whatever door. Raises ValidationError."""
        name = self.normalize_username(name)
        if not is_well_formed(name):
            message = gettext(
                "Use up to %(most)s letters, digits, dots, hyphens or underscores, with no spaces."
            )
            raise ValidationError(message, params={"most": NAME_LENGTH})
        if self.named(name).exclude(pk=self.pk).exists() or HeldName.is_held(name):
            raise ValidationError(NAME_TAKEN)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """A user may keep a name that could no longer be taken."""
        kept = User.objects.filter(pk=self.pk, username=self.username)
        if "username" not in (exclude or ()) and not kept.exists():
            try:
                self.check_new_name(self.username)
            except ValidationError as error:
                raise ValidationError({"username": error}) from None
        super().clean_fields(exclude)

    def get_session_auth_hash(self) -> str:
        usual = super().get_session_auth_hash()
        if not self.suspensions:
            return usual
        return salted_hmac(usual, str(self.suspensions), algorithm="sha256").hexdigest()

    @classmethod
    def named(cls, name: str) -> models.QuerySet["User"]:
        """The user with this name, whatever its case and accents."""
        return cls.objects.filter(folded_name=fold(name))


class HeldName(models.Model):
    """A deleted account's name, which nobody can take for a while. Only a keyed hash of it is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def hold(cls, name: str) -> None:
        until = timezone.now() + NAME_HELD_FOR
        cls.objects.update_or_create(digest=cls._digest(name), defaults={"until": until})

    @classmethod
    def is_held(cls, name: str) -> bool:
        return cls.objects.filter(digest=cls._digest(name), until__gt=timezone.now()).exists()

    @classmethod
    def forget_expired(cls) -> None:
        cls.objects.filter(until__lte=timezone.now()).delete()

    @staticmethod
    def _digest(name: str) -> str:
        return salted_hmac("accounts.HeldName", fold(name), algorithm="sha256").hexdigest()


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
