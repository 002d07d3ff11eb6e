from datetime import timedelta
from urllib.parse import urlencode

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User

#: Of each user.
MAX_KEPT = 200
KEPT_FOR = timedelta(days=90)


class Channel(models.TextChoices):
    PUSH = "push"
    MAIL = "mail"


class Notification(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=40)
    # The thing that it tells of, such as "match:ID".
    about = models.CharField(max_length=100, db_index=True)
    url = models.CharField(max_length=300)
    facts = models.JSONField(default=dict)
    # Whose act it was, if a block between the two is to silence it.
    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    match_id = models.CharField(max_length=40, blank=True)
    # When it will be too late to act on it.
    due_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)
    # When `delivery` is next to take it up, or null if that channel has no more to do.
    push_due_at = models.DateTimeField(null=True)
    mail_due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="notifications_unread", fields=["user", "kind"], condition=Q(read_at=None)),
            models.Index(
                name="notifications_to_push", fields=["push_due_at"], condition=Q(push_due_at__isnull=False)
            ),
            models.Index(
                name="notifications_to_mail", fields=["mail_due_at"], condition=Q(mail_due_at__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} ({self.about})"

    @property
    def link(self) -> str:
        """Marks it read on the way to its page. It names no row, as a mail may outlive this one."""
        return (
            f"{reverse('notifications:open')}?{urlencode({'about': self.about, 'to': self.url}, safe='/:')}"
        )


class Choice(models.Model):
    """What a user wants of one kind on one channel. With no row, the kind's default holds."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notification_choices", db_index=False)
    kind = models.CharField(max_length=40)
    channel = models.CharField(max_length=10, choices=Channel)
    wanted = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_choice_a_kind_and_channel", fields=["user", "kind", "channel"])
        ]

    def __str__(self) -> str:
        return f"{self.kind} by {self.channel}"
