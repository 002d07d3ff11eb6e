"""The choices that follow the admin's account. Each is a part of the site's settings, and can be skipped."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.site.current import stored_site
from accounts.site.forms import ClubForm, TextField


@dataclass(frozen=True, slots=True)
class Step:
    title: StrOrPromise
    lead: StrOrPromise
    fields: list[str]


STEPS = {
    "club": Step(
        _("Your club"),
        _("Its name and logo go on every page, and on the app that players install."),
        ["name", "logo", "welcome"],
    ),
    "entry": Step(
        _("Who gets in"),
        _("You can change this at any time."),
        ["sign_up", "guests", "members_only"],
    ),
    "legal": Step(
        _("Who is responsible"),
        _("The privacy page and the terms name them. Their text is a starting point, and not legal advice."),
        ["responsible", "contact"],
    ),
}


class StepForm(ClubForm):
    class Meta(ClubForm.Meta):
        fields = [name for step in STEPS.values() for name in step.fields]
        field_classes = ClubForm.Meta.field_classes | {"responsible": TextField}
        widgets: dict[str, Any] = ClubForm.Meta.widgets | {"sign_up": forms.RadioSelect()}

    def __init__(self, step: Step, **sent: Any) -> None:
        super().__init__(instance=stored_site(), label_suffix="", **sent)
        self.fields = {name: self.fields[name] for name in step.fields}
