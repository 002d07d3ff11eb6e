from django.db import models
from django.utils import timezone

from accounts.models import User
from accounts.notifications.delivery.push_services import MAX_ADDRESS
from accounts.notifications.models import Notification

#: The route of all mail. That of a push is the name of its service.
MAIL = "mail"


class Device(models.Model):
    """A browser's push subscription."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=MAX_ADDRESS, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    cookie = models.CharField(max_length=32, unique=True)
    # What the user's sessions were signed with, so that whatever ends them all ends this too.
    login = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    # As its push service asked.
    paused_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"device {self.pk}"

    @property
    def is_logged_in(self) -> bool:
        return self.user.is_active and self.login == self.user.get_session_auth_hash()


class GatheredMail(models.Model):
    """A user's last mail of a gathered kind, from which the next keeps its distance."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    sent_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"gathered mail to user {self.pk}"


class Delivery(models.Model):
    """A notification on its way to one device, or by mail. The row goes once it has arrived.

    Neither key is a constraint, so a move that clears a notification never waits for the outbox. A row
    whose notification or device has gone is dropped when it falls due.
    """

    notification = models.ForeignKey(Notification, models.DO_NOTHING, db_constraint=False, related_name="+")
    device = models.ForeignKey(
        Device, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    route = models.CharField(max_length=20)
    due_at = models.DateTimeField(db_index=True)
    # Someone is sending it, and is taken for dead at `due_at`.
    claimed = models.BooleanField(default=False)
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"notification {self.notification_id} by {self.route}"


class PushKey(models.Model):
    """One row. Every subscription is bound to this key, so it stays in the database with them."""

    secret = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "the push key"
