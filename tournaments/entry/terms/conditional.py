"""A form in which a field that the other choices make pointless is hidden and ignored."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import TextChoices
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.entry.fields import Choices, Condition


class Fold(TextChoices):
    """A part of the form that is shut at first. One that is named for a field shows that field's choice."""

    FORMAT = "format", gettext_lazy("Format")
    PLAY_OFF = "play_off", gettext_lazy("Play-off at the end")
    RECURRENCE = "recurs", gettext_lazy("Repeats")
    DETAILS = "details", gettext_lazy("Venue, fee and prizes")
    MORE = "more", gettext_lazy("More options")


class ConditionalForm(forms.Form):
    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self.conditions: dict[str, Condition] = {}
        self.folded: dict[str, Fold] = {}

    def clean(self) -> None:
        for name, field in self.fields.items():
            if not self.applies(self.conditions.get(name, {})):
                self.errors.pop(name, None)
                self.cleaned_data.pop(name, None)
            elif isinstance(field, Choices) and not self.applies(
                field.conditions.get(self[name].value(), {})
            ):
                self.add_error(name, _("That does not go with your other choices."))

    def main_rows(self) -> list[dict[str, Any]]:
        return [self._row(field) for field in self if field.name not in self.folded]

    def folds(self) -> Iterator[dict[str, Any]]:
        for fold in Fold:
            if fields := [field for field in self if self.folded.get(field.name) == fold]:
                radios = self[fold].subwidgets if fold in self.fields else ()
                yield {
                    "fold": fold,
                    "chosen": next((each.choice_label for each in radios if each.data["selected"]), ""),
                    "rows": list(map(self._row, fields)),
                    "has_errors": any(field.errors for field in fields),
                }

    def applies(self, condition: Condition) -> bool:
        return all(str(self[name].value()) in values for name, values in condition.items())

    def _add(self, name: str, field: forms.Field, fold: Fold | None = None, **condition: Any) -> None:
        self.fields[name], self.conditions[name] = field, condition
        if fold:
            self.folded[name] = fold

    def _row(self, field: forms.BoundField) -> dict[str, Any]:
        choices = self._choices(field, field.field) if isinstance(field.field, Choices) else ()
        return {
            "field": field,
            "choices": list(choices),
            **self._showing(self.conditions.get(field.name, {})),
        }

    def _choices(self, field: forms.BoundField, choices: Choices) -> Iterator[dict[str, Any]]:
        for radio in field.subwidgets:
            value = radio.data["value"]
            showing = self._showing(choices.conditions.get(value, {}))
            yield {"radio": radio, "note": choices.notes.get(value), **showing}

    def _showing(self, condition: Condition) -> dict[str, Any]:
        return {"when": json.dumps(condition) if condition else "", "hidden": not self.applies(condition)}
