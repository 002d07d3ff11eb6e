"""People, and the tokens of their programs."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import NAME_LENGTH, fold, is_well_formed, skeleton
from common.queries import by_key

NAME_TAKEN = _("That name is taken. Capitals and accents don't make it a different one.")
NAME_TOO_ALIKE = _("That name is taken, or looks too much like one that is.")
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
    # Shown in place of the user name. `accounts.renaming.changes` sets it.
    display_name = models.CharField(
        _("display name"), max_length=NAME_LENGTH, blank=True, default="", db_default="", editable=False
    )
    # A row older than display names has no `name_skeleton` until somebody's choice of a name needs it.
    name_skeleton = models.TextField(default="", db_default="", db_index=True, editable=False)
    display_skeleton = models.TextField(default="", db_default="", db_index=True, editable=False)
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
        return gettext("Deleted player") if self.is_deleted else self.display_name or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        is_new_name = self.folded_name != fold(self.username)
        self.folded_name, self.name_skeleton = fold(self.username), skeleton(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "folded_name", "name_skeleton"}
        if not is_new_name or self.is_guest or self.is_deleted:  # no display name is like theirs
            super().save(*args, **kwargs)
            return
        with transaction.atomic():
            super().save(*args, **kwargs)
            lock_names()
            if self._others().filter(display_skeleton=self.name_skeleton).exists():
                raise IntegrityError("Another player has this as their display name.")

    @property
    def plain_name(self) -> str:
        """For programs, which know a player by the user name."""
        return str(self) if self.is_deleted else self.username

    @property
    def all_names(self) -> list[str]:
        """With those that staff took away. The longest come first, since one may be part of another."""
        pairs = [
            (self.username, self.display_name),
            *self.former_names.values_list("username", "display_name"),
        ]
        return sorted({name for pair in pairs for name in pair if name}, key=lambda name: (-len(name), name))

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
        # "ana_1" and "ana1" can both be user names, but no other alphabet may spell either again.
        if self.would_pass_as_another(name, among_user_names=not fold(name).isascii()):
            raise ValidationError(NAME_TOO_ALIKE)

    def would_pass_as_another(self, name: str, *, among_user_names: bool = True) -> bool:
        """Or as a name that staff took away from anyone."""
        shape = skeleton(name)
        shown = models.Q(display_skeleton=shape)
        either = shown | models.Q(name_skeleton=shape)
        if among_user_names:
            fill_in_skeletons()
        taken = self._others().filter(either if among_user_names else shown)
        return taken.exists() or FormerName.objects.filter(either).exists()

    def _others(self) -> models.QuerySet["User"]:
        return User.objects.exclude(pk=self.pk)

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

    @classmethod
    def known_as(cls, name: str) -> models.QuerySet["User"]:
        """Whom somebody means by typing this: a user name, with or without "@", or a display name."""
        name = name.removeprefix("@")
        if "@" in name:  # an email address, which nobody must capture by spelling it as their display name
            return cls.named(name)
        shown = models.Q(display_skeleton=skeleton(name)) & ~models.Q(display_name="")
        return cls.objects.filter(models.Q(folded_name=fold(name)) | shown)


def shown_name(relation: str) -> Coalesce:
    """In a query, the name that people see of the user at the end of a relation."""
    return Coalesce(NullIf(f"{relation}__display_name", models.Value("")), f"{relation}__username")


@contextmanager
def one_at_a_time(user: User) -> Iterator[None]:
    """A transaction in which counting a user's rows and adding one can't race with another tab."""
    with transaction.atomic():
        # `no_key` leaves the user's moves and seats free to refer to the row meanwhile.
        User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
        yield


def lock_names() -> None:
    """Until the transaction ends. No index can keep one row's user name from another's display name.

    It comes after a user's lock. Any row that is always there would do.
    """
    ContentType.objects.select_for_update(no_key=True).filter(app_label="accounts", model="user").first()


def fill_in_skeletons() -> None:
    """A few at a time, so that outside a transaction no move waits for it. Guests' names are reserved."""
    lacking = User.objects.filter(name_skeleton="", is_guest=False).exclude(username="")
    while some := list(lacking.only("username")[:100]):
        for user in some:
            user.name_skeleton = skeleton(user.username)
        lacking.bulk_update(some, ["name_skeleton"])


class FormerName(models.Model):
    """The names that a user had before staff changed them. They still log in, and nobody can take them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    username = models.CharField(max_length=150)
    display_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    name_skeleton = models.TextField(db_index=True)
    display_skeleton = models.TextField(db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.display_name or self.username


class HeldName(models.Model):
    """A deleted account's name, which nobody can take for a while. Only a keyed hash of it is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def hold(cls, name: str) -> None:
        until = timezone.now() + NAME_HELD_FOR
        for digest in cls._digests(name):
            cls.objects.update_or_create(digest=digest, defaults={"until": until})

    @classmethod
    def is_held(cls, name: str) -> bool:
        return cls.objects.filter(digest__in=cls._digests(name), until__gt=timezone.now()).exists()

    @classmethod
    def forget_expired(cls) -> None:
        cls.objects.filter(until__lte=timezone.now()).delete()

    @staticmethod
    def _digests(name: str) -> list[str]:
        forms = sorted({fold(name), skeleton(name)})
        return [salted_hmac("accounts.HeldName", form, algorithm="sha256").hexdigest() for form in forms]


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
