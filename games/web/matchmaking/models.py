from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models, transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from common.feeds import changed
from games.matches.models import Match, Pace
from games.matches.output.describe import describe_clock, describe_options, game_title
from games.web.matchmaking.queues import QUEUES

#: A page that has been silent for longer is taken to be closed.
PRESENT_FOR = timedelta(seconds=8)


class Turnstile(models.Model):
    """One row. Whoever changes who waits or is seated holds its lock, so nobody is seated twice."""

    def __str__(self) -> str:
        return "turnstile"


@contextmanager
def queue_lock() -> Iterator[None]:
    with transaction.atomic():
        Turnstile.objects.select_for_update().get_or_create(pk=1)
        yield
        changed("queue")


class TicketQuerySet(models.QuerySet["Ticket"]):
    def present(self) -> "TicketQuerySet":
        """Those whose page is open, and their partner's too."""
        return self.seen_since(timezone.now() - PRESENT_FOR)

    def seen_since(self, since: datetime) -> "TicketQuerySet":
        return self.filter(Q(partner=None) | Q(partner__seen_at__gte=since), seen_at__gte=since)


class Ticket(models.Model):
    """A user's one place in the queue."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    ladder = models.CharField(max_length=40)
    # Partners point at each other, so neither ticket outlives the other.
    partner = models.OneToOneField("self", models.CASCADE, null=True, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    took_bots_at = models.DateTimeField(null=True)

    objects = TicketQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.user_id}: {self.ladder}"

    @property
    def waited(self) -> timedelta:
        return timezone.now() - self.joined_at

    @property
    def is_present(self) -> bool:
        return timezone.now() - self.seen_at <= PRESENT_FOR


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def pending(self) -> "InvitationQuerySet":
        return self.filter(answer="", expires_at__gt=timezone.now())

    def live(self) -> "InvitationQuerySet":
        return self.filter(pace=Pace.LIVE)

    def lasting(self) -> "InvitationQuerySet":
        """Challenges to slow and untimed matches."""
        return self.exclude(pace=Pace.LIVE)


class Invitation(models.Model):
    """A challenge to a match for two or, with a `ladder`, a request to queue for it as partners."""

    class Answer(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20)
    ranked = models.BooleanField()
    ladder = models.CharField(max_length=40, blank=True)
    pace = models.CharField(max_length=4, choices=Pace, default=Pace.LIVE, db_default=Pace.LIVE)
    sent_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    answer = models.CharField(max_length=10, choices=Answer, blank=True)
    # A live challenge has one once it is accepted, and any other from the start.
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="invitation")

    objects = InvitationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(name="nobody_invites_themselves", condition=~Q(sender=F("recipient")))
        ]

    def __str__(self) -> str:
        return f"{self.sender_id} → {self.recipient_id}"

    def get_absolute_url(self) -> str:
        return reverse("matchmaking:invitation", args=[self.pk])

    @property
    def is_pending(self) -> bool:
        return not self.answer and self.expires_at > timezone.now()

    @property
    def is_lasting(self) -> bool:
        return self.pace != Pace.LIVE

    @property
    def table(self) -> Match:
        assert self.match
        return self.match

    @property
    def terms(self) -> list[str]:
        return [describe_options(self.game, self.table.options), describe_clock(self.table.clock)]

    @property
    def title(self) -> str:
        return QUEUES[self.ladder].title if self.ladder else game_title(self.game)

    @property
    def question(self) -> str:
        if self.ladder:
            text = gettext("%(name)s wants you as a partner for ranked %(game)s.")
        elif self.ranked:
            text = gettext("%(name)s challenges you to a ranked match of %(game)s.")
        else:
            text = gettext("%(name)s challenges you to a casual match of %(game)s.")
        return text % {"name": self.sender.marked_name, "game": self.title}


class Lapse(models.Model):
    """A ranked match that a user left or never got ready for, and the wait that it cost."""

    class Kind(models.TextChoices):
        LEFT = "left"
        NOT_READY = "not_ready"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField()
    wait_until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user_id}: {self.kind}"
