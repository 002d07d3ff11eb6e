"""What staff put on offer for new tables. A match keeps its own copy, so these never change one."""

from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.matches.clock import Clock
from games.rules.catalog import GAMES

TURN_SECONDS = (3, 600)
RESERVE_SECONDS = (0, 3600)
TARGETS = (1, 999)


def game_choices() -> list[tuple[str, str]]:
    return [(name, gettext(game.title)) for name, game in GAMES.items()]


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
        _("target"), validators=_between(*TARGETS), help_text=_("The score that wins the match.")
    )
    ranked = models.BooleanField(_("counts for ranking"), default=False)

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


class ClockPreset(Preset):
    turn_seconds = models.PositiveSmallIntegerField(
        _("seconds for each turn"), validators=_between(*TURN_SECONDS)
    )
    reserve_seconds = models.PositiveSmallIntegerField(
        _("seconds in reserve"), validators=_between(*RESERVE_SECONDS)
    )

    class Meta(Preset.Meta):
        verbose_name = _("clock")
        verbose_name_plural = _("clocks")
        ordering = ["turn_seconds", "reserve_seconds"]
        constraints = [
            *Preset.Meta.constraints,
            models.UniqueConstraint(name="one_row_a_clock", fields=["turn_seconds", "reserve_seconds"]),
        ]

    def __str__(self) -> str:
        return gettext("%(turn)s s a turn + %(reserve)s s") % {
            "turn": self.turn_seconds,
            "reserve": self.reserve_seconds,
        }

    @property
    def clock(self) -> Clock:
        return Clock(self.turn_seconds, self.reserve_seconds)
