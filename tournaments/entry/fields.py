"""Form fields for a tournament's terms."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.matches.setup.widgets import Chips

#: For each field named, the values of which it must have one.
Condition = Mapping[str, Collection[str]]

FURTHEST_YEARS = 5

# Three decimals are refused, since "1.000" is a thousand in Spain.
_POINTS = re.compile(r"[0-9]+(?:[.,][0-9]{1,2})?")
_BETWEEN_POINTS = re.compile(r",? *[;/ ] *|(?<=[0-9])-")


class Choices(Chips):
    """Chips, of which some may have a line of explanation, and some go only with other fields' values."""

    def __init__(
        self,
        label: str,
        labels: Mapping[Any, str],
        default: object = None,
        *,
        hint: str = "",
        notes: Mapping[Any, str] | None = None,
        conditions: Mapping[str, Condition] | None = None,
    ) -> None:
        super().__init__(label, labels, default, hint=hint)
        self.notes, self.conditions = notes or {}, conditions or {}


class PlacePoints(forms.CharField):
    """Numbers in a row. A comma is a decimal one only if something else parts them, as in "1 0,5 0"."""

    def __init__(self, initial: Sequence[float]) -> None:
        super().__init__(
            label=_("Points by place"),
            help_text=_(
                "One number for each place, from first to last: “%(example)s” for tables of four, say. "
                "Leave it empty for 1 down to 0 in even steps."
            )
            % {"example": "\N{NO-BREAK SPACE}".join("6310")},
            initial=" ".join(number_format(f"{each:g}") for each in initial),
            required=False,
            widget=forms.TextInput({"maxlength": 60, "autocomplete": "off"}),
        )

    def clean(self, value: Any) -> list[float] | None:
        if not (text := " ".join(super().clean(value).split())):
            return None
        numbers = _BETWEEN_POINTS.split(text) if _BETWEEN_POINTS.search(text) else text.split(",")
        if not all(map(_POINTS.fullmatch, numbers)):
            raise forms.ValidationError(
                _("Write numbers from 0 up, with at most two decimals and a space between them.")
            )
        return [float(each.replace(",", ".")) for each in numbers]


class LocalTime(forms.DateTimeField):
    """A time on the user's own clock. One that a clock change skips or repeats is refused, not guessed."""

    def __init__(self, *, label: str, initial: datetime | None) -> None:
        super().__init__(
            label=label,
            initial=initial,
            help_text=_("In your time zone, %(zone)s. Everyone sees it in their own.")
            % {"zone": timezone.get_current_timezone_name()},
            widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        )

    def to_python(self, value: Any) -> datetime | None:
        try:
            moment: datetime | None = super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone" or not (typed := parse_datetime(value.strip())):
                raise
            raise forms.ValidationError(_clock_change(typed)) from error
        if moment and abs(moment.year - timezone.now().year) > FURTHEST_YEARS:
            raise forms.ValidationError(
                _("Check the year: it must be within %(years)s of this one.") % {"years": FURTHEST_YEARS}
            )
        return moment


def _clock_change(typed: datetime) -> str:
    zone = timezone.get_current_timezone()
    before, after = (typed.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    message = (
        _("The clocks go back that night, so %(time)s comes twice. Choose an earlier or a later time.")
        if before < after
        else _("The clocks go forward that night, so there is no %(time)s. Choose another time.")
    )
    return message % {"time": f"{typed:%H:%M}"}


def number(label: str, initial: int | None, least: int, most: int, if_empty: str = "") -> forms.IntegerField:
    """Optional when there is a hint that says what leaving it empty means."""
    return forms.IntegerField(
        label=label,
        initial=initial,
        min_value=least,
        max_value=most,
        help_text=if_empty,
        required=not if_empty,
    )


def count_from(label: str, initial: int, least: int, most: int) -> Choices:
    return Choices(label, {count: str(count) for count in range(least, most + 1)}, initial)


def yes_or_no(label: str, initial: bool) -> Choices:
    return Choices(label, {False: _("No"), True: _("Yes")}, initial)
