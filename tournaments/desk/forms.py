"""The desk's forms."""

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.models.tournament import MAX_CANCEL_REASON


class CoOrganiserForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Their name on this site"), max_length=150)


class CancelForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        help_text=gettext_lazy("Optional. The entrants will read it."),
        max_length=MAX_CANCEL_REASON,
        required=False,
    )
