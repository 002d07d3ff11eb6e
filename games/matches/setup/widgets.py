"""For the forms that set up a match."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

#: For each choice, some values of other fields. Several fields' values make a tuple.
Pairings = Mapping[Any, Iterable[object]]


class DependentRadios(forms.RadioSelect):
    """Each choice goes with some values of the fields that it depends `on`, which lobby/choices.js obeys.

    Until the user has picked one, the tick follows those fields to the choice that is `usual_with` them.
    """

    def __init__(self, *, on: str, goes_with: Pairings, usual_with: Pairings | None = None) -> None:
        super().__init__()
        self.on, self.goes_with, self.usual_with = on, _as_text(goes_with), _as_text(usual_with or {})

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        value = str(option["value"])
        option["attrs"] |= {
            "data-depends-on": self.on,
            "data-goes-with": self.goes_with[value],
            "data-usual-with": self.usual_with.get(value, False),
        }
        return option


def _as_text(pairings: Pairings) -> dict[str, str]:
    def joined(values: object) -> str:
        return "/".join(map(str, values)) if isinstance(values, tuple) else str(values)

    return {str(choice): " ".join(map(joined, others)) for choice, others in pairings.items()}


class Chips(forms.TypedChoiceField):
    """A choice among values of any type, which comes back as that value and not as text."""

    def __init__(
        self,
        label: StrOrPromise,
        labels: Mapping[Any, str],
        default: object = None,
        *,
        hint: str = "",
        widget: forms.Widget | None = None,
        required: bool = True,
    ) -> None:
        values = {str(value): value for value in labels}
        super().__init__(
            label=label,
            help_text=hint,
            widget=widget or forms.RadioSelect,
            required=required,
            choices=[(str(value), text) for value, text in labels.items()],
            coerce=values.__getitem__,
            initial=next(iter(values), None) if default is None else str(default),
            error_messages={"invalid_choice": _("That is not on offer any more. Choose again.")},
        )
