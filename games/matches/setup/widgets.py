"""For the forms that set up a match."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms


class DependentRadios(forms.RadioSelect):
    """Each choice goes with some values of the field that it depends `on`, which lobby/choices.js obeys."""

    def __init__(self, *, on: str, goes_with: Mapping[Any, Iterable[object]]) -> None:
        super().__init__()
        self.on = on
        self.goes_with = {str(value): " ".join(map(str, others)) for value, others in goes_with.items()}

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        option["attrs"] |= {
            "data-depends-on": self.on,
            "data-goes-with": self.goes_with[str(option["value"])],
        }
        return option
