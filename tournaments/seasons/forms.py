import re
from itertools import pairwise
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.refusals import Refusal
from tournaments.formats.snapshot import MAX_ENTRANTS
from tournaments.models import Season
from tournaments.models.seasons import MAX_EVENTS

MAX_POINTS = 1000


class PointsField(forms.CharField):
    """Whole numbers, parted as people part them: "10, 8, 6", "10-8-6" or "10 8 y 6"."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        words = re.split(r"(?:[\s,;/\u2013-]|\b(?:y|and)\b)+", super().clean(value).rstrip(".,; "))
        if not all(re.fullmatch("[0-9]{1,4}", word) and int(word) <= MAX_POINTS for word in words):
            message = gettext("Type whole numbers up to %(most)s, such as “10, 8, 6”.")
            raise forms.ValidationError(message % {"most": MAX_POINTS})
        points = list(map(int, words))
        if len(points) > MAX_ENTRANTS:
            raise forms.ValidationError(
                gettext("An event has %(most)s places at most.") % {"most": MAX_ENTRANTS}
            )
        if not points[0] or any(better < worse for better, worse in pairwise(points)):
            raise forms.ValidationError(gettext("The points must go down from the first place to the last."))
        return points


class SeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)
    points = PointsField(
        label=_("Points by place"), help_text=_("From the first down. Each of a pair gets them.")
    )
    points_for_the_rest = forms.IntegerField(
        label=_("Points for any lower place"), min_value=0, max_value=MAX_POINTS
    )
    best_of = forms.IntegerField(
        label=_("Count only the best results"),
        help_text=_("How many for each person. Leave it empty to count them all."),
        min_value=1,
        max_value=MAX_EVENTS,
        required=False,
    )
    private = forms.TypedChoiceField(
        label=_("Who can see it"),
        help_text=_("Private events count only in a season that is seen by its link, which then shows them."),
        choices=[(False, _("Everyone")), (True, _("Whoever has the link"))],
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: QueryDict | None, *, season: Season) -> None:
        super().__init__(
            data, label_suffix="", initial={name: getattr(season, name) for name in self.base_fields}
        )

    def clean(self) -> None:
        points, rest = self.cleaned_data.get("points"), self.cleaned_data.get("points_for_the_rest")
        if points and rest and rest > points[-1]:
            self.add_error(
                "points_for_the_rest", gettext("The points must go down from the first place to the last.")
            )


def posted_id(data: QueryDict, name: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", sent := data.get(name, "")):
        raise Refusal("invalid", gettext("Choose someone from the list."))
    return int(sent)


def posted_text(data: QueryDict, name: str) -> str:
    return data.get(name, "").replace("\0", "").strip()
