"""People, and the tokens of their programs."""

from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.names import fold

NAME_TAKEN = _("That name is taken. Capitals and accents don't make it a different one.")


class User(AbstractUser):
    # Text, because folding can lengthen a name: "ß" becomes "ss".
    folded_name = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    # Made by `tapete demo`.
    is_sample = models.BooleanField(default=False, editable=False)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "folded_name"}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if self.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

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
