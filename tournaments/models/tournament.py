"""A tournament's terms, and the stage that it has reached."""

from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from common.refusals import Refusal
from games.matches.models import Clock
from games.rules.catalog import GAMES
from games.rules.game import Game
from tournaments.formats.snapshot import MAX_ENTRANTS, Format, Plan
from tournaments.models.barred import BarsNames

MAX_CANCEL_REASON = 200

FORMATS = {
    Format.SWISS.value: _("Swiss"),
    Format.ROUND_ROBIN.value: _("Round robin"),
    Format.KNOCKOUT.value: _("Knockout"),
    Format.DOUBLE_KNOCKOUT.value: _("Double knockout"),
    Format.LIVES.value: _("Lives"),
    Format.GROUPS_KNOCKOUT.value: _("Groups and knockout"),
}


def new_key() -> str:
    return get_random_string(16)


class Tournament(BarsNames):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        OPEN = "open", _("Open for entries")
        RUNNING = "running", _("Under way")
        PAUSED = "paused", _("Paused")
        FINISHED = "finished", _("Ended")
        CANCELLED = "cancelled", _("Cancelled")

    class Seeding(models.TextChoices):
        RATING = "rating", _("By rating")
        HAND = "hand", _("By hand")
        LOT = "lot", _("By lot")

    class Recurs(models.TextChoices):
        WEEKLY = "weekly", _("Every week")
        FORTNIGHTLY = "fortnightly", _("Every two weeks")
        MONTHLY = "monthly", _("Every month")

    #: The engine's own fields, which say nothing about the tournament.
    BOOKKEEPING = ("revision", "due_at")
    #: What these fields hold for as long as staff hide it.
    WHILE_HIDDEN = {
        **dict.fromkeys(("description", "venue", "fee", "prizes", "cancel_reason", "recurs"), ""),
        "private": True,
    }

    id = models.CharField(primary_key=True, max_length=16, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=80)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="tournaments", verbose_name=_("organiser")
    )
    co_organisers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="co_organised", verbose_name=_("co-organisers")
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DRAFT)
    online = models.BooleanField(_("played online"), default=True)
    # A league with a calendar. It is not `online`, though any of its tables may choose to play there.
    over_weeks = models.BooleanField(default=False)
    season = models.ForeignKey("Season", models.SET_NULL, null=True, blank=True, related_name="events")
    venue = models.CharField(max_length=120, blank=True, default="")
    fee = models.CharField(max_length=80, blank=True, default="")
    prizes = models.CharField(max_length=300, blank=True, default="")
    # A private one is unlisted, and entering it takes the invitation, which its own address does not give.
    private = models.BooleanField(_("private"), default=False)
    invitation = models.CharField(max_length=16, default=new_key, editable=False)
    # By staff.
    hidden = models.BooleanField(default=False, editable=False)

    game = models.CharField(_("game"), max_length=20)
    options = models.JSONField(_("options"))
    turn_seconds = models.PositiveIntegerField(_("seconds for each turn"), default=Clock().turn)
    reserve_seconds = models.PositiveIntegerField(_("seconds in reserve"), default=Clock().reserve)
    rated = models.BooleanField(_("ranked"), default=False)

    format = models.CharField(_("format"), max_length=20, choices=FORMATS)
    # The keys of `Plan` that the organiser set.
    format_options = models.JSONField(default=dict, blank=True)
    seeding = models.CharField(_("seeding"), max_length=10, choices=Seeding, default=Seeding.RATING)

    capacity = models.PositiveSmallIntegerField(_("most entrants"), default=MAX_ENTRANTS)
    # How long before the start check-in opens. With 0 there is none.
    check_in_minutes = models.PositiveSmallIntegerField(_("minutes for check-in"), default=0)
    late_entry = models.BooleanField(_("late entry"), default=False)
    # At the start, bots of this level bring the field up to `fill_to`.
    bot_level = models.CharField(max_length=20, blank=True)
    fill_to = models.PositiveSmallIntegerField(default=0)

    starts_at = models.DateTimeField(_("start"))
    grace_seconds = models.PositiveIntegerField(_("seconds to come to the table"), default=180)
    break_seconds = models.PositiveIntegerField(_("seconds between rounds"), default=30)
    round_minutes = models.PositiveSmallIntegerField(_("most minutes for a round"), null=True, blank=True)

    # The organiser's, in which later dates keep the start's time of day. Blank for the site's.
    time_zone = models.CharField(max_length=64, blank=True, default="")
    # From one matchday of a league to the next.
    rhythm_days = models.PositiveSmallIntegerField(default=7)
    # When no matchday starts: pairs of ISO dates, the first and the last of each holiday.
    holidays = models.JSONField(default=list, blank=True)
    # A result that one side of a league's table reports stands after this long with no objection.
    confirm_hours = models.PositiveSmallIntegerField(default=48)
    # For each turn, where a league's table is played as a slow match.
    slow_days = models.PositiveSmallIntegerField(default=1)

    # Set only on the latest of a series. Monthly keeps the weekday, as in "the first Friday".
    recurs = models.CharField(max_length=12, choices=Recurs, blank=True, default="")
    recurs_with_entrants = models.BooleanField(default=False)
    # The start from which later ones are counted. Its own may have been shifted by a change of the clocks.
    recurs_from = models.DateTimeField(null=True, blank=True)
    # The id of the first of those that followed each other by themselves, once there is a second.
    series = models.CharField(max_length=16, blank=True, default="", db_index=True)

    # Rises with every change, to this row or to any that belongs to it.
    revision = models.PositiveIntegerField(default=0)
    # When it must next be advanced.
    due_at = models.DateTimeField(null=True, blank=True)
    # When an undo took it back to before its start. It does not start by itself at any earlier time.
    held_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    finished_at = models.DateTimeField(_("ended"), null=True, blank=True)
    cancel_reason = models.CharField(max_length=MAX_CANCEL_REASON, blank=True, db_default="", editable=False)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [
            models.Index(name="tournament_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="tournament_by_status", fields=["status", "starts_at"]),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:page", args=[self.id])

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def clock(self) -> Clock:
        return Clock(self.turn_seconds, self.reserve_seconds)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    @property
    def holiday_dates(self) -> list[tuple[date, date]]:
        return [(date.fromisoformat(first), date.fromisoformat(last)) for first, last in self.holidays]

    @property
    def entrant_size(self) -> int:
        """How many people make an entrant: 2 in pairs."""
        return len(self.rules.sides(self.options)[0])

    @property
    def plan(self) -> Plan:
        chosen: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value
            for key, value in self.format_options.items()
        }
        return Plan(format=Format(self.format), table_size=len(self.rules.sides(self.options)), **chosen)

    @property
    def starts_by_itself(self) -> bool:
        is_held = self.held_at is not None and self.starts_at <= self.held_at
        return self.online and self.status == self.Status.OPEN and not is_held

    def shown_announcements(self) -> "models.QuerySet[Any]":
        return self.announcements.none() if self.hidden else self.announcements.filter(hidden=False)

    def check_not_hidden(self) -> None:
        if self.hidden:
            message = _("The site's staff have hidden this tournament, so it can't be listed or given texts.")
            raise Refusal("hidden", str(message))

    def is_run_by(self, user_id: int | None) -> bool:
        return bool(user_id) and (
            user_id == self.organiser_id or self.co_organisers.filter(pk=user_id).exists()
        )
