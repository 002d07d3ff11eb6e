"""A place at a table, and the person or bot in it."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class Seat(models.Model):
    class Left(models.TextChoices):
        RESIGNED = "resigned", _("Resigned")
        TIMED_OUT = "timed_out", _("Ran out of time")
        ABSENT = "absent", _("Did not come")

    class Door(models.TextChoices):
        LOBBY = "lobby"
        #: Came by a player's own link, or gave the link by which another came.
        LINK = "link"

    match = models.ForeignKey("matches.Match", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats", verbose_name=_("user")
    )
    bot = models.CharField(_("bot"), max_length=20, blank=True)
    # In a scheduled match, the number by which its arranger knows this seat's side.
    party = models.PositiveBigIntegerField(null=True, editable=False)
    # Blank for the host, and for whoever was given the seat when the table was made.
    came_by = models.CharField(max_length=10, choices=Door, blank=True, db_default="", editable=False)
    ready = models.BooleanField(_("ready"), default=False)
    # When a person last said so. From the first time, their cut stands.
    ready_at = models.DateTimeField(null=True, editable=False)
    cut = models.CharField(max_length=64, blank=True)
    present = models.BooleanField(_("connected"), default=False)
    reserve_left = models.FloatField()
    # How long its match has waited for it because the site was crowded.
    seconds_excused = models.FloatField(default=0, db_default=0, editable=False)
    timeouts = models.PositiveSmallIntegerField(_("timeouts in a row"), default=0)
    left = models.CharField(_("left the match"), max_length=10, choices=Left, blank=True)
    left_at = models.DateTimeField(null=True)
    place = models.PositiveSmallIntegerField(_("place"), null=True)
    score = models.PositiveIntegerField(_("score"), null=True)
    # Copied from a dealt match when it ends, so that a player's history is one walk along an index.
    side = models.PositiveSmallIntegerField(null=True, editable=False)
    ended_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["number"]
        indexes = [models.Index(name="seat_history", fields=["user", "ended_at", "id"])]
        constraints = [
            models.UniqueConstraint(name="one_player_a_seat", fields=["match", "number"]),
            models.UniqueConstraint(name="one_seat_a_user", fields=["match", "user"]),
            models.CheckConstraint(
                name="seat_holds_a_user_or_a_bot",
                condition=Q(user__isnull=False, bot="") | (Q(user__isnull=True) & ~Q(bot="")),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """For programs."""
        return self.user.plain_name if self.user else self.bot

    @property
    def names(self) -> dict[str, str]:
        """As states and records give them."""
        shown = self.user.display_name if self.user else ""
        return {"name": self.name, "display_name": shown} if shown else {"name": self.name}

    @property
    def played_by_site(self) -> bool:
        return bool(self.bot or self.left)

    def leave(self, how: Left, now: datetime) -> None:
        self.left, self.left_at = how, self.left_at or now

    def come_back(self) -> None:
        self.timeouts, self.left, self.left_at = 0, "", None
