"""The form that opens a table, built from what the game declares and what staff have put on offer."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import User
from common.types import Json
from games.bots.levels import levels_of, usual_level
from games.matches.models import ClockPreset, Match, MatchTarget
from games.matches.setup.seating import open_table
from games.matches.setup.widgets import DependentRadios
from games.rules.game import Game
from games.rules.tables import tables_of


class Chips(forms.TypedChoiceField):
    """A choice among values of any type, which comes back as that value and not as text."""

    def __init__(
        self,
        label: str,
        labels: Mapping[Any, str],
        default: object = None,
        hint: str = "",
        seats: Mapping[Any, Iterable[int]] | None = None,
    ) -> None:
        """`seats` has the numbers of players that each value goes with."""
        values = {str(value): value for value in labels}
        super().__init__(
            label=label,
            help_text=hint,
            widget=DependentRadios(on="seats", goes_with=seats) if seats else forms.RadioSelect,
            choices=[(str(value), text) for value, text in labels.items()],
            coerce=values.__getitem__,
            initial=next(iter(values), None) if default is None else str(default),
            error_messages={"invalid_choice": _("That is not on offer any more. Choose again.")},
        )


class TableForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, game: Game, ranked: bool) -> None:
        super().__init__(data)
        self.game, self.ranked = game, ranked
        self.fixed: Json = {"seats": 2} if ranked else {}
        sizes = next(option.choices for option in game.choices if option.name == "seats")
        self.sizes: list[int] = [2] if ranked else list(sizes)
        self._add_options()
        self._add_target()
        self._add_clock()
        if not ranked:
            self._add_bots()
        self.fields["private"] = Chips(
            _("Who can join"), {False: _("Anyone in the lobby"), True: _("Only with the link")}
        )

    @property
    def is_on_offer(self) -> bool:
        return "target" in self.fields

    def open_table(self, host: User) -> Match:
        """Raises Refusal when choices that are each on offer don't go together."""
        chosen = self.cleaned_data
        names = ["target", *(option.name for option in self.game.choices)]
        return open_table(
            host=host,
            game=self.game.name,
            options=self.fixed | {name: chosen[name] for name in names if name in chosen},
            bots=[chosen["level"]] * chosen["bots"] if "bots" in chosen else [],
            clock=self._clocks[chosen["clock"]].clock if "clock" in chosen else None,
            ranked=self.ranked,
            private=chosen["private"],
        )

    def _add_options(self) -> None:
        for option in self.game.choices:
            labels = {
                # Under "Players" the numbers say enough, and they fit on one line of a phone.
                value: str(value) if option.name == "seats" else _(text)
                for value, text in option.choices.items()
                if self._seats_for(option.name, value)
            }
            if len(labels) > 1:
                seats = {value: self._seats_for(option.name, value) for value in labels}
                self.fields[option.name] = Chips(
                    _(option.label), labels, seats=None if option.name == "seats" else seats
                )

    def _seats_for(self, name: str, value: object) -> list[int]:
        """The numbers of players that this kind of table can have with this value."""
        fitting = {table["seats"] for table in tables_of(self.game) if table[name] == value}
        return [seats for seats in self.sizes if seats in fitting]

    def _add_target(self) -> None:
        enabled = MatchTarget.objects.filter(game=self.game.name, enabled=True)
        if targets := list(enabled.filter(ranked=True) if self.ranked else enabled):
            self.fields["target"] = Chips(
                _("%(things)s to win") % {"things": _(self.game.target_label)},
                {target.value: str(target.value) for target in targets},
                default=next((target.value for target in targets if target.is_default), None),
            )

    def _add_clock(self) -> None:
        self._clocks = {preset.pk: preset for preset in ClockPreset.objects.filter(enabled=True)}
        if self._clocks:
            self.fields["clock"] = Chips(
                _("Clock"),
                {pk: f"{p.turn_seconds} + {p.reserve_seconds}" for pk, p in self._clocks.items()},
                default=next((pk for pk, preset in self._clocks.items() if preset.is_default), None),
                hint=_("Seconds for each turn + seconds in reserve for the whole match."),
            )

    def _add_bots(self) -> None:
        seats = {bots: [size for size in self.sizes if size > bots] for bots in range(max(self.sizes))}
        self.fields["bots"] = Chips(_("Seats for bots"), {bots: str(bots) for bots in seats}, seats=seats)
        levels = {level: _(text) for level, text in levels_of(self.game.name).items()}
        self.fields["level"] = Chips(_("Level of the bots"), levels, default=usual_level(self.game.name))
