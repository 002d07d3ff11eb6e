"""The form for a table's result, which the desk and the players fill in alike."""

from itertools import permutations
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.engine.results import MAX_POINTS, Outcome
from tournaments.models import Table
from tournaments.reading.tables import may_tie, sides_of, stored_outcome

ABSENT = "absent"
#: What each button at a table of two says of each side.
VERDICTS = {
    "first": ("1", "2"),
    "second": ("2", "1"),
    "tie": ("1", "1"),
    "first-absent": (ABSENT, "1"),
    "second-absent": ("1", ABSENT),
    "both-absent": (ABSENT, ABSENT),
}


class ResultForm(forms.Form):
    """One button at a table of two, and a place for each at a larger one. Once valid, it has an `outcome`."""

    def __init__(self, data: QueryDict | None, *, table: Table, sent: Outcome | None = None) -> None:
        """It opens with the table's result, or else the one that was `sent` before."""
        super().__init__(data)
        self.sides = sides_of(table, stored_outcome(table) or sent)
        self.is_duel = len(self.sides) == 2
        self.may_tie = may_tie(table)
        if self.is_duel:
            self.fields["verdict"] = forms.ChoiceField(choices=[(each, each) for each in VERDICTS])
        places = [(str(place), str(place)) for place in range(1, len(self.sides) + 1)]
        for index, side in enumerate(self.sides):
            self.fields[f"score{index}"] = forms.IntegerField(
                min_value=0,
                max_value=MAX_POINTS,
                required=False,
                initial=side.score,
                widget=forms.NumberInput({"inputmode": "numeric"}),
            )
            if not self.is_duel:
                self.fields[f"place{index}"] = forms.ChoiceField(
                    choices=[*places, (ABSENT, _("Absent"))],
                    initial=ABSENT if side.absent else side.place,
                    widget=forms.RadioSelect,
                )

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "entrant": side.entrant,
                "score": self[f"score{index}"],
                "place": None if self.is_duel else self[f"place{index}"],
            }
            for index, side in enumerate(self.sides)
        ]

    def clean(self) -> None:
        if any(name.startswith("score") for name in self.errors):
            raise forms.ValidationError(
                _("A score is a whole number from 0 to %(most)s.") % {"most": MAX_POINTS}
            )
        if self.errors:
            raise forms.ValidationError(_("Give everyone a place, or mark them as absent."))
        marks = VERDICTS[self.cleaned_data["verdict"]] if self.is_duel else self._each("place")
        present = [int(mark) for mark in marks if mark != ABSENT]
        # Places are counted afresh, so that 1, 1, 2 and 1, 1, 3 are the same result.
        places = tuple(1 + sum(mark == ABSENT or other < int(mark) for other in present) for mark in marks)
        absent = tuple(
            side.entrant.pk for side, mark in zip(self.sides, marks, strict=True) if mark == ABSENT
        )
        if present and places.count(1) > 1 and not self.may_tie:
            raise forms.ValidationError(_("This table can't end in a tie: someone has to go on."))
        scores = self._scores(marks)
        if scores and any(
            a < b and x < y for (a, x), (b, y) in permutations(zip(places, scores, strict=True), 2)
        ):
            raise forms.ValidationError(
                _("A better place has a lower score. Change the scores, or clear them.")
            )
        self.outcome = Outcome(places=places, scores=scores, absent=absent)

    def _each(self, name: str) -> tuple[Any, ...]:
        return tuple(self.cleaned_data[f"{name}{index}"] for index in range(len(self.sides)))

    def _scores(self, marks: tuple[str, ...]) -> tuple[int, ...] | None:
        scores = [
            0 if mark == ABSENT else score for mark, score in zip(marks, self._each("score"), strict=True)
        ]
        played = [score for mark, score in zip(marks, scores, strict=True) if mark != ABSENT]
        if len(played) < 2 or all(score is None for score in played):
            return None
        if None in played:
            raise forms.ValidationError(_("Give a score for everyone who played, or for nobody."))
        return tuple(scores)
