import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User

#: From the sign-up, for one that nobody has approved. Its account goes with it.
APPLICATION_KEPT_FOR = timedelta(days=30)
#: From its expiry.
INVITATION_KEPT_FOR = timedelta(days=30)
MAX_INTRODUCTION = 300
KEY_PATTERN = r"[0-9a-f]{32}"


def new_key() -> str:
    """With no punctuation, which a chat might leave out of the link."""
    return secrets.token_hex(16)


class InvitationLink(models.Model):
    """Lets a number of people sign up, with no approval."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    note = models.CharField(max_length=80, blank=True)
    max_uses = models.PositiveIntegerField(default=1)
    uses = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField()

    class Meta:
        verbose_name = _("invitation link")
        verbose_name_plural = _("invitation links")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def path(self) -> str:
        """The key is in the query, which the request log leaves out."""
        return f"{reverse('account_signup')}?invitation={self.key}"

    @property
    def is_used_up(self) -> bool:
        return self.uses >= self.max_uses

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()

    def use(self) -> bool:
        """Whether a use was left. Of two who race for the last, one gets it."""
        left = InvitationLink.objects.filter(uses__lt=models.F("max_uses"), expires_at__gt=timezone.now())
        return bool(left.filter(pk=self.pk).update(uses=models.F("uses") + 1))

    @classmethod
    def forget_expired(cls) -> None:
        cls.objects.filter(expires_at__lt=timezone.now() - INVITATION_KEPT_FOR).delete()


class Application(models.Model):
    """An account that staff have not approved. It is inactive, so it can do nothing and is on no list."""

    user = models.OneToOneField(User, models.CASCADE, related_name="application")
    # Who they were when they applied. They stay a guest meanwhile, and keep their matches if approved.
    guest = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    introduction = models.CharField(max_length=MAX_INTRODUCTION, blank=True)
    # It is kept, so that they can be told, and so that staff can change their minds.
    refused = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("request to join")
        verbose_name_plural = _("requests to join")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @classmethod
    def waiting(cls) -> models.QuerySet["Application"]:
        return cls.objects.filter(refused=False)
