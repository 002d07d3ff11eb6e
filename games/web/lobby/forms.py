"""The form that opens a table, built from what the game declares and what staff have put on offer."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import one_at_a_time
from common.types import Json
from games.bots.levels import levels_of, usual_level
from games.matches.models import AnyClock, Match, MatchTarget, Pace
from games.matches.models.presets import target_name
from games.matches.setup.pace_fields import PaceFields, usual_target
from games.matches.setup.seating import open_table
from games.matches.setup.widgets import Chips, DependentRadios
from games.rules.game import Game
from games.rules.tables import tables_of
from games.web.lobby.models import LastChoices


class TableForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, *, game: Game, ranked: bool, pace: str = "", user_id: int | None = None
    ) -> None:
        """It starts on this user's last choices, unless those were for another `pace`."""
        super().__init__(data)
        self.game, self.ranked = game, ranked
        last = {} if data else self._last_choices(user_id, pace)
        pace = data.get("pace", "") if data else last.get("pace", pace)
        self.fixed: Json = {"seats": 2} if ranked else {}
        sizes = next(option.choices for option in game.choices if option.name == "seats")
        self.sizes: list[int] = [2] if ranked else list(sizes)
        targets = list(MatchTarget.objects.filter(game=game.name, enabled=True))
        self.paces = PaceFields(targets, ranked=ranked, wanted=pace)
        self.fields |= self.paces.fields
        self._add_options()
        self._add_target(targets)
        self._add_clock()
        if not ranked:
            self._add_bots()
        self.fields["private"] = Chips(
            _("Who can join"), {False: _("Anyone in the lobby"), True: _("Only with the link")}
        )
        self.initial = {name: value for name, value in last.items() if self._offers(name, value)}

    @property
    def is_on_offer(self) -> bool:
        return "target" in self.fields

    @property
    def starts_slow(self) -> bool:
        return self.paces.first == Pace.SLOW

    @property
    def offers_slow(self) -> bool:
        return Pace.SLOW in self.paces.offered

    def open_table(self, host: User) -> Match:
        """Raises Refusal when choices that are each on offer don't go together."""
        chosen = self.cleaned_data
        names = ["target", *(option.name for option in self.game.choices)]
        with one_at_a_time(host):
            LastChoices.objects.update_or_create(
                user=host,
                game=self.game.name,
                ranked=self.ranked,
                defaults={"choices": {name: str(value) for name, value in chosen.items()}},
            )
            return open_table(
                host=host,
                game=self.game.name,
                options=self.fixed | {name: chosen[name] for name in names if name in chosen},
                bots=[chosen["level"]] * chosen["bots"] if "bots" in chosen else [],
                clock=self.paces.clock(chosen) or self._live_clock(),
                ranked=self.ranked,
                private=chosen["private"],
            )

    def _last_choices(self, user_id: int | None, pace: str) -> dict[str, str]:
        kept = LastChoices.objects.filter(user=user_id, game=self.game.name, ranked=self.ranked)
        last = kept.first() if user_id else None
        return last.choices if last and pace in ("", last.choices.get("pace")) else {}

    def _offers(self, name: str, value: str) -> bool:
        field = self.fields.get(name)
        return isinstance(field, Chips) and field.valid_value(value)

    def _live_clock(self) -> AnyClock | None:
        preset = self._clocks.get(self.cleaned_data.get("clock", 0))
        return preset.clock if preset else None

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
                widget = None if option.name == "seats" else DependentRadios(on="seats", goes_with=seats)
                self.fields[option.name] = Chips(_(option.label), labels, hint=_(option.hint), widget=widget)

    def _seats_for(self, name: str, value: object) -> list[int]:
        """The numbers of players that this kind of table can have with this value."""
        fitting = {table["seats"] for table in tables_of(self.game) if table[name] == value}
        return [seats for seats in self.sizes if seats in fitting]

    def _add_target(self, targets: list[MatchTarget]) -> None:
        usual = {pace: usual_target(targets, pace, ranked=self.ranked) for pace in self.paces.offered}
        paces = {t.value: [pace for pace in usual if t.suits(pace, ranked=self.ranked)] for t in targets}
        if first := usual.get(self.paces.first):
            self.fields["target"] = Chips(
                _("%(things)s to win") % {"things": _(self.game.target_label)},
                {value: target_name(value) for value in paces if paces[value]},
                default=first.value,
                widget=DependentRadios(
                    on="pace",
                    goes_with=paces,
                    usual_with={t.value: [pace for pace in usual if usual[pace] == t] for t in targets},
                ),
            )

    def _add_clock(self) -> None:
        self._clocks = {preset.pk: preset for preset in self.paces.presets if preset.pace == Pace.LIVE}
        if self._clocks and Pace.LIVE in self.paces.offered:
            self.fields["clock"] = Chips(
                _("Clock"),
                {pk: f"{p.turn_seconds} + {p.reserve_seconds}" for pk, p in self._clocks.items()},
                default=next((pk for pk, preset in self._clocks.items() if preset.is_default), None),
                hint=_("Seconds for each turn + seconds in reserve for the whole match."),
                required=False,
            )

    def _add_bots(self) -> None:
        seats = {bots: [size for size in self.sizes if size > bots] for bots in range(max(self.sizes))}
        widget = DependentRadios(on="seats", goes_with=seats)
        self.fields["bots"] = Chips(_("Seats for bots"), {bots: str(bots) for bots in seats}, widget=widget)
        levels = {level: _(text) for level, text in levels_of(self.game.name).items()}
        self.fields["level"] = Chips(_("Level of the bots"), levels, default=usual_level(self.game.name))
