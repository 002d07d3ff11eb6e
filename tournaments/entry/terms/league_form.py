"""The terms of a league over weeks, and the dates that follow from them."""

from itertools import islice
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.refusals import refusals_in
from games.matches.clock import SLOW_DAYS
from tournaments.engine.league.calendar import MAX_LEAGUE_ENTRANTS
from tournaments.engine.league.dates import matchdays
from tournaments.entry.fields import Choices, PlacePoints, number
from tournaments.entry.layouts import Layout
from tournaments.entry.terms import holidays
from tournaments.entry.terms.conditional import Fold
from tournaments.entry.terms.forms import TermsForm
from tournaments.formats import catalog
from tournaments.formats.snapshot import Format
from tournaments.models import Entrant, Tournament

RHYTHMS = (7, 14, 28)
CONFIRM_HOURS = (24, 48, 72)
#: While the list is empty, the preview is for a league of this many.
USUAL_FIELD = 12
_SET_NUMBER = "set"


class LeagueForm(TermsForm):
    max_entrants = MAX_LEAGUE_ENTRANTS
    #: Those on which the dates depend.
    calendar_fields = ("starts_at", "length", "rounds", "rhythm_days", "holidays")

    def clean(self) -> None:
        super().clean()
        typed, start = self.cleaned_data.pop("holidays", ""), self.cleaned_data.get("starts_at")
        with refusals_in(self, "holidays"):
            since = timezone.localdate(start)
            self.cleaned_data["holidays"] = holidays.read_holidays(typed, since=since)

    def terms(self) -> dict[str, Any]:
        terms = super().terms()
        if self.cleaned_data["length"] != _SET_NUMBER:
            terms["format_options"]["legs"] = self.cleaned_data["length"]
        return terms | {"format": Format.ROUND_ROBIN, "over_weeks": True}

    def preview(self) -> dict[str, Any]:
        """Whatever is wrong with the rest of the form. It is empty until a calendar can be worked out."""
        if self.is_bound and not self.errors.keys().isdisjoint(self.calendar_fields):
            return {"errors": self.errors.get("holidays")}
        chosen = self.cleaned_data if self.is_bound else self._calendar_as_stored()
        league = Tournament(
            time_zone=self.zone_of(chosen["starts_at"]),
            **{name: chosen[name] for name in ("starts_at", "rhythm_days", "holidays")},
        )
        entered = Entrant.objects.filter(tournament=self.tournament.pk, status=Entrant.Status.ENTERED).count()
        size = entered if entered > 1 else USUAL_FIELD
        is_set = chosen["length"] == _SET_NUMBER
        count = chosen["rounds"] if is_set else chosen["length"] * (size - 1 + size % 2)
        starts = [each.starts_at for each in islice(matchdays(league), count)]
        return {
            "entrants": None if is_set else size,
            "last": starts[-1],
            "starts": starts,
            "holidays": league.holiday_dates,
        }

    def _calendar_as_stored(self) -> dict[str, Any]:
        now = self.tournament
        stored = {name: getattr(now, name) for name in ("starts_at", "rhythm_days", "holidays")}
        return stored | {
            "length": _SET_NUMBER if now.plan.rounds else now.plan.legs,
            "rounds": now.plan.rounds,
        }

    def _add_terms(self) -> None:
        self._add_start(_("First matchday"))
        self._add_game(target_in=Fold.MORE)
        self._add_calendar()
        self._add_table()
        self._add_entry()
        self._add_matches()

    def _offers(self, layout: Layout) -> bool:
        return layout.table_size == 2

    def _add_calendar(self) -> None:
        now, stored = self.tournament, self._calendar_as_stored()
        lengths = {1: _("One leg"), 2: _("Home and away"), _SET_NUMBER: _("A set number")}
        self._add("length", Choices(_("Matchdays"), lengths, stored["length"]))
        rounds = number(_("How many matchdays"), now.plan.rounds, 1, catalog.MAX_MATCHDAYS)
        self._add("rounds", rounds, length=[_SET_NUMBER])
        rhythms = {days: _days(days) for days in sorted({*RHYTHMS, now.rhythm_days})}
        self._add("rhythm_days", Choices(_("One matchday every"), rhythms, now.rhythm_days))
        typed = forms.CharField(
            label=_("Holidays (optional)"),
            help_text=_("Dates with no matchday, the day first: “24/12 - 6/1”, “1 May”, “August”."),
            initial=holidays.write_holidays(now.holidays),
            max_length=holidays.MAX_CHARACTERS,
            required=False,
            widget=forms.Textarea({"rows": max(2, len(now.holidays)), "spellcheck": "false"}),
        )
        self._add("holidays", typed)

    def _add_table(self) -> None:
        plan = self.tournament.plan
        sizes = {
            size: _("Top %(count)s") % {"count": size} if size else _("No") for size in catalog.PLAY_OFFS
        }
        self._add("play_off", Choices(_("Play-off at the end"), sizes, plan.play_off), Fold.PLAY_OFF)
        points = PlacePoints(plan.place_points)
        points.help_text = _("For a win and for a loss, such as “3 0”. Leave it empty for 1 and 0.")
        self._add("place_points", points, Fold.MORE)
        self._add("tiebreaks", self._tiebreaks(), Fold.MORE)

    def _add_matches(self) -> None:
        now = self.tournament
        hours = {each: f"{each} h" for each in sorted({*CONFIRM_HOURS, now.confirm_hours})}
        confirm = Choices(_("Time to confirm a result"), hours, now.confirm_hours)
        confirm.help_text = _("One side reports it. If the other says nothing for this long, it stands.")
        self._add("confirm_hours", confirm, Fold.MORE)
        self._add_ratings_and_clock()
        self.fields["rated"].help_text = _("Only the matches that are played online.")
        days = {each: _days(each) for each in SLOW_DAYS}
        self._add("slow_days", Choices(_("For each turn of a slow match"), days, now.slow_days), Fold.MORE)


def _days(days: int) -> str:
    return ngettext("%(count)s day", "%(count)s days", days) % {"count": days}
