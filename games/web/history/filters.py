"""What someone asks of a history: which matches, and which page of them."""

from datetime import date, datetime, time
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.models import User
from accounts.names import fold
from games.bots.levels import LEVELS
from games.matches.models import Seat
from games.matches.output.describe import game_title
from games.ratings.models import Result
from games.rules.catalog import GAMES
from games.web.history.paging import Bookmark, Page, page_after, page_before

FIRST_YEAR, LAST_YEAR = 2000, 2999
_WON = Q(place=1, left="")
_VOID = Exists(Result.objects.filter(key=OuterRef("match"), void=True))
_RESULTS = {
    "won": _WON & ~_VOID,
    "lost": Q(place__isnull=False) & ~_WON & ~_VOID,
    "called_off": Q(place__isnull=True) | _VOID,
}


def _games() -> list[tuple[str, str]]:
    return [("", gettext("Any game")), *((name, game_title(name)) for name in GAMES)]


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})

    def validate(self, value: date | None) -> None:
        if value and not FIRST_YEAR <= value.year <= LAST_YEAR:
            text = gettext("The year must be from %(least)s to %(most)s.")
            raise ValidationError(text % {"least": FIRST_YEAR, "most": LAST_YEAR})


class Filters(forms.Form):
    game = forms.ChoiceField(label=gettext_lazy("Game"), required=False, choices=_games)
    kind = forms.ChoiceField(
        label=gettext_lazy("Ranked or casual"),
        required=False,
        choices={
            "": pgettext_lazy("matches", "All"),
            "ranked": pgettext_lazy("matches", "Ranked"),
            "casual": pgettext_lazy("matches", "Casual"),
        },
    )
    result = forms.ChoiceField(
        label=gettext_lazy("Result"),
        required=False,
        choices={
            "": pgettext_lazy("matches", "All"),
            "won": pgettext_lazy("matches", "Won"),
            "lost": pgettext_lazy("matches", "Lost"),
            "called_off": pgettext_lazy("matches", "Called off"),
        },
    )
    opponent = forms.CharField(
        label=gettext_lazy("Opponent"),
        required=False,
        max_length=150,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    since = DayField(label=pgettext_lazy("day", "From"), required=False)
    until = DayField(label=pgettext_lazy("day", "To"), required=False)

    def __init__(self, query: Any) -> None:
        super().__init__(query, label_suffix="")

    def clean_opponent(self) -> Q | None:
        """What the seat of this user, or of this level of bot, looks like."""
        name = self.cleaned_data["opponent"]
        if not name:
            return None
        for level, label in LEVELS.items():
            if fold(name) in (fold(label), fold(gettext(label))):
                return Q(bot=level)
        if user := User.known_as(name).first():
            return Q(user=user)
        raise ValidationError(gettext("No player is called “%(name)s”.") % {"name": name})

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", gettext("The last day can't come before the first."))
        try:
            for key in ("before", "after"):
                self.cleaned_data[key] = Bookmark.parse(text) if (text := self.data.get(key)) else None
        except ValueError:
            raise ValidationError(gettext("The link to this page of matches is damaged.")) from None

    def narrow(self, seats: QuerySet[Seat]) -> QuerySet[Seat]:
        asked = self.cleaned_data
        if asked["game"]:
            seats = seats.filter(match__game=asked["game"])
        if asked["kind"]:
            seats = seats.filter(match__ranked=asked["kind"] == "ranked")
        if asked["result"]:
            seats = seats.filter(_RESULTS[asked["result"]])
        if asked["opponent"]:
            theirs = Seat.objects.filter(asked["opponent"], match=OuterRef("match"))
            seats = seats.filter(Exists(theirs.exclude(side=OuterRef("side"))))
        if asked["since"]:
            seats = seats.filter(ended_at__gte=_local(asked["since"], time.min))
        if asked["until"]:
            seats = seats.filter(ended_at__lte=_local(asked["until"], time.max))
        return seats

    def page_of(self, seats: QuerySet[Seat]) -> Page:
        if mark := self.cleaned_data["after"]:
            return page_after(self.narrow(seats), mark)
        return page_before(self.narrow(seats), self.cleaned_data["before"])


def _local(day: date, moment: time) -> datetime:
    return datetime.combine(day, moment, timezone.get_current_timezone())
