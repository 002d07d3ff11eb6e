"""Who takes part: a player or a fixed pair, with or without accounts."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.tournament import Tournament


class Entrant(models.Model):
    class Status(models.TextChoices):
        INCOMPLETE = "incomplete", _("Waiting for a partner")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Entered")
        WITHDRAWN = "withdrawn", _("Withdrew")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    # Blank for an entrant who goes by its members' names.
    name = models.CharField(_("name"), max_length=120, blank=True)
    club = models.CharField(_("club"), max_length=80, blank=True)
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.ENTERED)
    checked_in = models.BooleanField(_("checked in"), default=False)
    # The organisers' private note that the fee is paid.
    paid = models.BooleanField(default=False, editable=False)
    # The organiser's wish until the start. From then on, everyone in the field has one, from 1.
    seed = models.PositiveSmallIntegerField(_("seed number"), null=True, blank=True)
    # Where they stand in a bracket, the groups or a round robin's tables, if not where their seed puts them.
    line = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)
    # They missed a round online, and are not drawn until they say that they are back.
    away = models.BooleanField(default=False, editable=False)
    # Null for anyone who is not in the field, as everyone is until the start.
    first_round = models.PositiveSmallIntegerField(null=True, blank=True)
    last_round = models.PositiveSmallIntegerField(null=True, blank=True)
    final_place = models.PositiveSmallIntegerField(_("place"), null=True, blank=True)
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or " / ".join(map(str, self.members.all()))

    @property
    def has_bot_account(self) -> bool:
        return any(member.user and member.user.is_bot for member in self.members.all())


class Member(models.Model):
    """A user, a bot, or just a name."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="members")
    # The entrant's own, repeated so that the database can refuse a second entry.
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="entries"
    )
    bot = models.CharField(_("bot"), max_length=20, blank=True)
    name = models.CharField(_("name"), max_length=60, blank=True)
    # The name that the user took over when they claimed this place. It is how a season knows them.
    claimed_name = models.CharField(max_length=60, blank=True, default="")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(name="one_entry_a_user", fields=["tournament", "user"]),
            models.CheckConstraint(
                name="member_is_a_user_or_has_a_name", condition=Q(user__isnull=True) ^ Q(name="")
            ),
        ]

    def __str__(self) -> str:
        return str(self.user) if self.user else self.name


class Invitation(models.Model):
    """Asks a user to join an entrant, as its partner or in place of a member. Any answer deletes it."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="invitation")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    replaces = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.entrant}: {self.recipient}"
