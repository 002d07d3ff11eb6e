"""How the forms that set up a match ask for its pace. lobby/new_table.css shows what goes with each one."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.matches.models import AnyClock, ClockPreset, MatchTarget, NoClock, Pace, SlowClock
from games.matches.models.presets import days_name
from games.matches.setup.widgets import Chips

USUAL_DAYS = 3


class PaceFields:
    def __init__(self, targets: Sequence[MatchTarget], *, ranked: bool, wanted: str) -> None:
        """Offers each pace that has a clock and one of `targets`, and starts on the `wanted` one."""
        self.presets = list(ClockPreset.objects.filter(enabled=True))
        timed = {Pace.LIVE, *(preset.pace for preset in self.presets)}
        self.offered = [pace for pace in Pace if pace in timed and usual_target(targets, pace, ranked=ranked)]
        self.first = Pace(wanted) if wanted in self.offered else next(iter(self.offered), Pace.LIVE)

    @property
    def fields(self) -> dict[str, forms.Field]:
        paces = {pace: str(pace.label) for pace in self.offered}
        widget = None if len(paces) > 1 else forms.HiddenInput()
        fields: dict[str, forms.Field] = {
            "pace": Chips(_("Pace"), paces, self.first, widget=widget, required=False)
        }
        if Pace.SLOW in self.offered:
            days = {preset.days: days_name(preset.days) for preset in self.presets if preset.days}
            fields["days"] = Chips(
                _("Time for each turn"),
                days,
                USUAL_DAYS if USUAL_DAYS in days else None,
                hint=_("You needn't be here at the same time. We tell you when it is your turn."),
                required=False,
            )
        return fields

    def clock(self, chosen: Mapping[str, Any]) -> AnyClock | None:
        """None for a live match."""
        if chosen["pace"] == Pace.SLOW:
            return SlowClock(chosen["days"] or USUAL_DAYS)
        return NoClock() if chosen["pace"] == Pace.NONE else None


def usual_target(targets: Sequence[MatchTarget], pace: str, *, ranked: bool) -> MatchTarget | None:
    """Among one game's, the one that a form suggests: the default, or for a slow match a short one."""
    suitable = [target for target in targets if target.suits(pace, ranked=ranked)]
    short = [target for target in suitable if target.ranked_slow and pace == Pace.SLOW]
    return min(short or suitable, key=lambda target: (not target.is_default, target.value), default=None)
