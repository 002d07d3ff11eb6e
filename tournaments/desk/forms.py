"""The desk's forms."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.entry.fields import LocalTime
from tournaments.models import Round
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


class MoveForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, matchday: Round, has_later: bool) -> None:
        super().__init__(data, label_suffix="")
        assert matchday.starts_at
        self.fields["starts_at"] = LocalTime(label=_("Start"), initial=matchday.starts_at)
        if has_later:
            self.fields["with_later"] = forms.TypedChoiceField(
                label=_("The later matchdays"),
                choices=[("no", _("Keep their dates")), ("yes", _("Move with it"))],
                coerce=lambda answer: answer == "yes",
                initial="no",
                widget=forms.RadioSelect,
            )


class PostponeForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, until: datetime) -> None:
        super().__init__(data, label_suffix="")
        self.fields["until"] = LocalTime(label=_("New deadline"), initial=until)
