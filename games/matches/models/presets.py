"""What staff put on offer for new tables. A match keeps its own copy, so these never change one."""

from typing import Any, Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import Q
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.matches.clock import SLOW_DAYS, AnyClock, Clock, NoClock, Pace, SlowClock
from games.rules.catalog import GAMES

TURN_SECONDS = (3, 600)
RESERVE_SECONDS = (0, 3600)
TARGETS = (1, 999)


def game_choices() -> list[tuple[str, str]]:
    return [(name, gettext(game.title)) for name, game in GAMES.items()]


def target_name(value: int) -> str:
    """Whatever a game's target counts, the first hand reaches 1."""
    return gettext("One hand") if value == 1 else str(value)


def days_name(days: int) -> str:
    return ngettext("%(days)s day", "%(days)s days", days) % {"days": days}


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Preset(models.Model):
    enabled = models.BooleanField(_("enabled"), default=True)
    is_default = models.BooleanField(
        _("default"), default=False, help_text=_("Choosing this one replaces the current default.")
    )

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                name="%(class)s_default_is_enabled",
                condition=Q(enabled=True) | Q(is_default=False),
                violation_error_message=_("The default can't be disabled. Choose another default first."),
            )
        ]

    def save(self, **kwargs: Any) -> None:
        with transaction.atomic():
            if self.is_default:
                self.rivals().exclude(pk=self.pk).update(is_default=False)
            super().save(**kwargs)

    def rivals(self) -> models.QuerySet[Self]:
        """The presets among which one is the default."""
        return type(self)._default_manager.all()


class MatchTarget(Preset):
    game = models.CharField(_("game"), max_length=20, choices=game_choices)
    value = models.PositiveSmallIntegerField(
        _("target"),
        validators=_between(*TARGETS),
        help_text=_("The score that wins the match. Players see 1 as “One hand”."),
    )
    ranked = models.BooleanField(_("ranked in live matches"), default=False)
    ranked_slow = models.BooleanField(
        _("ranked in slow matches"),
        default=False,
        db_default=False,
        help_text=_("Keep these short: at a move a day, a long match takes months."),
    )

    class Meta(Preset.Meta):
        verbose_name = _("match target")
        verbose_name_plural = _("match targets")
        ordering = ["game", "value"]
        constraints = [
            *Preset.Meta.constraints,
            models.UniqueConstraint(name="one_row_a_target", fields=["game", "value"]),
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()}: {self.value}"

    def rivals(self) -> models.QuerySet[Self]:
        return super().rivals().filter(game=self.game)

    def suits(self, pace: str, *, ranked: bool) -> bool:
        return not ranked or {Pace.LIVE: self.ranked, Pace.SLOW: self.ranked_slow}.get(Pace(pace), False)


class ClockPreset(Preset):
    #: The fields that a clock of each pace fills in. It leaves the others empty.
    FIELDS = {Pace.LIVE: ("turn_seconds", "reserve_seconds"), Pace.SLOW: ("days",), Pace.NONE: ()}

    pace = models.CharField(_("pace"), max_length=4, choices=Pace, default=Pace.LIVE, db_default=Pace.LIVE)
    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds for each turn"), validators=_between(*TURN_SECONDS), null=True, blank=True
    )
    reserve_seconds = models.PositiveSmallIntegerField(
        _("seconds in reserve"), validators=_between(*RESERVE_SECONDS), null=True, blank=True
    )
    days = models.PositiveSmallIntegerField(
        _("days for each turn"), choices=[(days, str(days)) for days in SLOW_DAYS], null=True, blank=True
    )

    class Meta(Preset.Meta):
        verbose_name = _("clock")
        verbose_name_plural = _("clocks")
        ordering = ["pace", "days", "turn_seconds", "reserve_seconds"]
        constraints = [
            *Preset.Meta.constraints,
            models.UniqueConstraint(name="one_row_a_clock", fields=["turn_seconds", "reserve_seconds"]),
            models.UniqueConstraint(name="one_row_a_slow_clock", fields=["days"]),
            models.UniqueConstraint(
                name="one_row_for_no_clock",
                fields=["pace"],
                condition=Q(pace="none"),
                violation_error_message=_("There is an untimed clock already."),
            ),
            models.CheckConstraint(
                name="default_clock_is_live",
                condition=Q(pace="live") | Q(is_default=False),
                violation_error_message=_("The default must be a live clock, since the queue uses it."),
            ),
        ]

    def __str__(self) -> str:
        if self.pace == Pace.NONE:
            return str(Pace.NONE.label)
        if self.days:
            return gettext("%(days)s a turn") % {"days": days_name(self.days)}
        return gettext("%(turn)s s a turn + %(reserve)s s") % {
            "turn": self.turn_seconds,
            "reserve": self.reserve_seconds,
        }

    def clean(self) -> None:
        needed = self.FIELDS[Pace(self.pace)]
        errors: dict[str, str] = {}
        for name in ("turn_seconds", "reserve_seconds", "days"):
            if name in needed and getattr(self, name) is None:
                errors[name] = gettext("A clock of this pace needs this.")
            elif name not in needed and getattr(self, name) is not None:
                errors[name] = gettext("Leave this empty for a clock of this pace.")
        if errors:
            raise ValidationError(errors)

    @property
    def clock(self) -> AnyClock:
        if self.turn_seconds is not None and self.reserve_seconds is not None:
            return Clock(self.turn_seconds, self.reserve_seconds)
        return SlowClock(self.days) if self.days else NoClock()
