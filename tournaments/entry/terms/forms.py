"""The form for a tournament's terms."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admission.listing import may_list
from accounts.models import User
from games.bots.levels import LEVELS, levels_of, usual_level
from games.matches.models import MatchTarget
from games.matches.models.presets import TARGETS, target_name
from games.matches.output.describe import game_title
from games.matches.setup.offer import live_clocks
from games.rules.catalog import GAMES
from games.rules.game import Game
from tournaments.engine.listing import ONLY_PRIVATE
from tournaments.entry.fields import Choices, LocalTime, PlacePoints, count_from, number, yes_or_no
from tournaments.entry.layouts import Layout, layout_of, layouts_of
from tournaments.entry.recurrence import latest_of
from tournaments.entry.terms.conditional import Fold
from tournaments.entry.terms.words_form import WordsForm
from tournaments.formats.catalog import MAX_ROUNDS, BadPlan, check_place_points
from tournaments.formats.snapshot import LEAGUE_TIEBREAKS, MAX_ENTRANTS, Format
from tournaments.models import Tournament
from tournaments.models.tournament import FORMATS

FORMAT_NOTES = {
    Format.SWISS: gettext_lazy("Nobody goes out. Each round you meet someone with a similar score."),
    Format.ROUND_ROBIN: gettext_lazy("Everyone plays everyone. For small fields."),
    Format.KNOCKOUT: gettext_lazy("Lose once and you are out. The quickest."),
    Format.DOUBLE_KNOCKOUT: gettext_lazy("A second chance in the losers' bracket."),
    Format.LIVES: gettext_lazy("You play until you have lost a set number of matches."),
    Format.GROUPS_KNOCKOUT: gettext_lazy("Small leagues first, then the best play off."),
}
_DIRECT, _BERGER, _DIFFERENCE = LEAGUE_TIEBREAKS
#: The orders of a league's tiebreaks that are on offer, each with a name and the rest of the order.
TIEBREAK_ORDERS = {
    LEAGUE_TIEBREAKS: (
        gettext_lazy("Direct encounter"),
        gettext_lazy("Then Sonneborn-Berger, then score difference."),
    ),
    (_DIRECT, _DIFFERENCE, _BERGER): (
        gettext_lazy("Direct encounter and difference"),
        gettext_lazy("Then Sonneborn-Berger."),
    ),
    (_DIFFERENCE, _DIRECT, _BERGER): (
        gettext_lazy("Score difference"),
        gettext_lazy("Then direct encounter, then Sonneborn-Berger."),
    ),
    (_BERGER, _DIRECT, _DIFFERENCE): (
        gettext_lazy("Sonneborn-Berger"),
        gettext_lazy("Then direct encounter, then score difference."),
    ),
}
FOR_ANY_TABLE = (Format.SWISS, Format.KNOCKOUT)
#: Fields that are stored under their own names, and those that are keys of `Plan`.
PLAIN = (
    *("starts_at", "game", "format", "private", "rated", "seeding", "capacity", "check_in_minutes"),
    *("bot_level", "grace_seconds", "break_seconds", "round_minutes"),
    *("rhythm_days", "holidays", "confirm_hours", "slow_days"),
)
OF_THE_PLAN = (
    "rounds",
    "play_off",
    "lives",
    "third_place",
    "group_size",
    "advancing",
    "difference_first",
    "place_points",
    "clubs_apart",
)


class TermsForm(WordsForm):
    """For an event of one sitting."""

    max_entrants = MAX_ENTRANTS

    def __init__(self, data: QueryDict | None, *, tournament: Tournament, by: User) -> None:
        every = {layout for game in GAMES for layout in layouts_of(game)}
        self._layouts = {str(layout): layout for layout in sorted(every) if self._offers(layout)}
        super().__init__(data, tournament=tournament, by=by)

    def offer_entrants(self, count: int) -> None:
        """Those of the event that this one repeats."""
        if count:
            same = _("The same ones (%(count)s)") % {"count": count}
            field = Choices(_("Entrants"), {False: _("An empty list"), True: same})
            field.help_text = _("Those with an account are told, and can withdraw.")
            self._add("with_entrants", field)
            self.order_fields(["name", "starts_at", "with_entrants"])
            self.folded |= dict.fromkeys(["game", "layout", *(f"{game}-target" for game in GAMES)], Fold.MORE)

    def zone_of(self, start: datetime) -> str:
        """That of whoever chose the start."""
        now = self.tournament
        return (
            now.time_zone
            if now.time_zone and start == now.starts_at
            else timezone.get_current_timezone_name()
        )

    def clean(self) -> None:
        super().clean()
        if (points := self.cleaned_data.get("place_points")) and (layout := self.cleaned_data.get("layout")):
            try:
                check_place_points(tuple(points), self._layouts[layout].table_size)
            except BadPlan as error:
                self.add_error("place_points", error.translated(_))

    def terms(self) -> dict[str, Any]:
        chosen, game = self.cleaned_data, self.cleaned_data["game"]
        prefix = f"{game}-"
        options = {name.removeprefix(prefix): chosen[name] for name in chosen if name.startswith(prefix)}
        plan = {name: chosen[name] for name in OF_THE_PLAN if chosen.get(name) is not None}
        if "going_on" in chosen:
            plan["advancing"] = chosen["going_on"]
        if "tiebreaks" in chosen:
            plan["tiebreaks"] = chosen["tiebreaks"].split()
        terms = (
            super().terms()
            | self._chosen(PLAIN)
            | {
                "online": self.tournament.online,
                "options": options | layouts_of(game)[self._layouts[chosen["layout"]]],
                "format_options": plan,
                "late_entry": chosen.get("late_entry", False),
                "fill_to": chosen.get("fill_to") or 0,
                "time_zone": self.zone_of(chosen["starts_at"]),
            }
        )
        if "recurs" in chosen:
            terms["recurs"] = chosen["recurs"] if chosen["recurs"] in Tournament.Recurs.values else ""
        if "clock" in chosen:
            terms["turn_seconds"], terms["reserve_seconds"] = map(int, chosen["clock"].split("+"))
        return terms

    def _add_terms(self) -> None:
        self._add_start(_("Start"))
        self._add_game()
        self._add_format()
        self._add_recurrence()
        self._add_entry()
        self._add_arrivals()
        if self.tournament.online:
            self._add_ratings_and_clock()
            self._add_online()

    def _offers(self, layout: Layout) -> bool:
        return True

    def _add_start(self, label: str) -> None:
        self._add("starts_at", LocalTime(label=label, initial=self.tournament.starts_at))

    def _add_game(self, target_in: Fold | None = None) -> None:
        now = self.tournament
        self._add("game", Choices(_("Game"), {name: game_title(name) for name in GAMES}, now.game))
        layouts = Choices(
            _("Who plays whom"),
            {key: layout.label for key, layout in self._layouts.items()},
            layout_of(now.game, now.options),
            conditions={
                key: {"game": [name for name in GAMES if layout in layouts_of(name)]}
                for key, layout in self._layouts.items()
            },
        )
        self._add("layout", layouts)
        for name, game in GAMES.items():
            options = now.options if name == now.game else {}
            self._add(f"{name}-target", self._target(game, options.get("target")), target_in, game=[name])
            for option in game.choices:
                if option.name not in next(iter(layouts_of(name).values())):
                    labels = {value: _(text) for value, text in option.choices.items()}
                    field = Choices(_(option.label), labels, option.chosen(options), hint=_(option.hint))
                    self._add(f"{name}-{option.name}", field, Fold.MORE, game=[name])

    def _target(self, game: Game, current: int | None) -> forms.Field:
        label = _("%(things)s to win") % {"things": _(game.target_label)}
        offered = MatchTarget.objects.filter(game=game.name, enabled=True)
        usual = current or next((target.value for target in offered if target.is_default), None)
        if self.tournament.online:
            return Choices(label, {target.value: target_name(target.value) for target in offered}, usual)
        return number(label, usual or game.options({})["target"], *TARGETS)

    def _add_format(self) -> None:
        plan = self.tournament.plan
        two_sided = [key for key, layout in self._layouts.items() if layout.table_size == 2]
        larger = [key for key in self._layouts if key not in two_sided]
        formats = Choices(
            _("Format"),
            {name: str(label) for name, label in FORMATS.items()},
            plan.format,
            notes={name: str(note) for name, note in FORMAT_NOTES.items()},
            conditions={name: {"layout": two_sided} for name in Format if name not in FOR_ANY_TABLE},
        )
        self._add("format", formats, Fold.FORMAT)
        hint = _("Leave it empty for as many as the field needs.")
        self._add(
            "rounds",
            number(_("Rounds"), plan.rounds, 1, MAX_ROUNDS, hint),
            Fold.FORMAT,
            format=[Format.SWISS],
        )
        self._add(
            "lives",
            count_from(_("Out at this many losses"), plan.lives, 1, 5),
            Fold.FORMAT,
            format=[Format.LIVES],
        )
        groups, knockout = [Format.GROUPS_KNOCKOUT], [Format.KNOCKOUT]
        self._add(
            "group_size",
            count_from(_("Entrants in each group"), plan.group_size, 3, 8),
            Fold.FORMAT,
            format=groups,
        )
        self._add(
            "advancing",
            count_from(_("Go on from each group"), plan.advancing, 1, 4),
            Fold.FORMAT,
            format=groups,
        )
        going_on = count_from(_("Go on from each table"), plan.advancing, 1, 4)
        going_on.conditions = {
            str(count): {"layout": [key for key in larger if self._layouts[key].table_size > count]}
            for count in range(2, 5)
        }
        self._add("going_on", going_on, Fold.FORMAT, format=knockout, layout=larger)
        third_place = yes_or_no(_("Match for third place"), plan.third_place)
        self._add("third_place", third_place, Fold.FORMAT, format=knockout + groups, layout=two_sided)
        difference = Choices(
            _("Score difference as a tiebreak"), {False: _("Last"), True: _("First")}, plan.difference_first
        )
        by_points = [Format.SWISS, Format.ROUND_ROBIN, *groups]
        self._add("place_points", PlacePoints(plan.place_points), Fold.FORMAT, format=by_points)
        self._add("difference_first", difference, Fold.FORMAT, format=[Format.SWISS])
        self._add("tiebreaks", self._tiebreaks(), Fold.FORMAT, format=[Format.ROUND_ROBIN, *groups])

    def _tiebreaks(self) -> Choices:
        return Choices(
            _("First tiebreak"),
            {" ".join(order): str(name) for order, (name, _rest) in TIEBREAK_ORDERS.items()},
            " ".join(self.tournament.plan.league_tiebreaks),
            notes={" ".join(order): str(rest) for order, (_name, rest) in TIEBREAK_ORDERS.items()},
        )

    def _add_recurrence(self) -> None:
        now = self.tournament
        if now.series and not now.recurs and latest_of(now) != now:
            return
        choices = {"no": _("No")} | {value: str(label) for value, label in Tournament.Recurs.choices}
        recurs = Choices(_("Repeats"), choices, now.recurs or "no")
        recurs.help_text = _("When one is over, a copy is published for the same weekday and time.")
        self._add("recurs", recurs, Fold.RECURRENCE)
        same = yes_or_no(_("Each begins with the entrants of the last"), now.recurs_with_entrants)
        self._add("recurs_with_entrants", same, Fold.RECURRENCE, recurs=Tournament.Recurs.values)

    def _add_entry(self) -> None:
        now, most = self.tournament, self.max_entrants
        who = {False: _("Anyone"), True: _("Only with the invitation")}
        is_listed = not now.private and now.status != Tournament.Status.DRAFT
        if is_listed or may_list(now.organiser):
            self._add("private", Choices(_("Who can enter"), who, now.private), Fold.MORE)
        else:
            self._add("private", Choices(_("Who can enter"), {True: who[True]}, hint=str(ONLY_PRIVATE)))
        capacity = number(_("Most entrants"), min(now.capacity, most), 2, most)
        capacity.help_text = _("Up to %(most)s. The rest go on a waiting list.") % {"most": most}
        self._add("capacity", capacity, Fold.MORE)
        seedings = {value: str(label) for value, label in Tournament.Seeding.choices}
        self._add("seeding", Choices(_("Seeding"), seedings, now.seeding), Fold.MORE)

    def _add_arrivals(self) -> None:
        now = self.tournament
        minutes = sorted({10, 30, 60, now.check_in_minutes} - {0})
        check_in = Choices(
            _("Check-in"), {0: _("No")} | {n: f"{n} min" for n in minutes}, now.check_in_minutes
        )
        check_in.help_text = _("It opens this long before the start. Whoever does not check in is left out.")
        self._add("check_in_minutes", check_in, Fold.MORE)
        late_entry = yes_or_no(_("Late entry"), now.late_entry)
        late_entry.help_text = _(
            "Whether people can enter themselves after the start. You can add them either way."
        )
        self._add("late_entry", late_entry, Fold.MORE)
        if not now.online:
            self._add("clubs_apart", yes_or_no(_("Keep club mates apart"), now.plan.clubs_apart), Fold.MORE)

    def _add_ratings_and_clock(self) -> None:
        now = self.tournament
        self._add("rated", yes_or_no(_("Counts for ratings"), now.rated), Fold.MORE)
        clocks = [now.clock, *live_clocks()]
        labels = {
            f"{c.turn}+{c.reserve}": f"{c.turn} + {c.reserve}" for c in sorted(clocks, key=lambda c: c.turn)
        }
        clock = Choices(_("Clock"), labels, f"{now.turn_seconds}+{now.reserve_seconds}")
        clock.help_text = _("Seconds for each turn + seconds in reserve for the whole match.")
        self._add("clock", clock, Fold.MORE)

    def _add_online(self) -> None:
        now = self.tournament
        hint = _("From the deal. A slower match ends on the score so far. Leave it empty for no limit.")
        self._add(
            "round_minutes",
            number(_("Most minutes for a round"), now.round_minutes, 1, 240, hint),
            Fold.MORE,
        )
        self._add(
            "grace_seconds",
            number(_("Seconds to come to the table"), now.grace_seconds, 30, 1800),
            Fold.MORE,
        )
        self._add("break_seconds", number(_("Seconds between rounds"), now.break_seconds, 0, 3600), Fold.MORE)
        hint = _("At the start, bots bring the field up to this many entrants. Leave it empty for no bots.")
        fill_to = number(_("Fill up with bots to"), now.fill_to or None, 2, MAX_ENTRANTS, hint)
        self._add("fill_to", fill_to, Fold.MORE, rated=["False"])
        levels = {level: _(text) for level, text in LEVELS.items()}
        having = {level: {"game": [name for name in GAMES if level in levels_of(name)]} for level in LEVELS}
        self._add(
            "bot_level",
            Choices(
                _("Level of the bots"), levels, now.bot_level or usual_level(now.game), conditions=having
            ),
            Fold.MORE,
            rated=["False"],
        )
