"""The desk's forms."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from tournaments.models.announcements import MAX_ANNOUNCEMENT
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


class _Lines(forms.CharField):
    def to_python(self, value: Any) -> str:
        """With no blank lines, and each break as the one character that a browser counts."""
        lines = (super().to_python(value) or "").splitlines()
        return "\n".join(filter(None, map(str.strip, lines)))


class AnnouncementForm(forms.Form):
    text = _Lines(
        label=gettext_lazy("What do you want to tell everyone?"),
        label_suffix="",
        help_text=gettext_lazy(
            "It goes on the tournament's page and the big screen, and to entrants who have an account."
        ),
        max_length=MAX_ANNOUNCEMENT,
        widget=forms.Textarea({"rows": 3}),
    )
