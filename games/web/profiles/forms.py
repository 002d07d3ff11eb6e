from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Report
from accounts.moderation.actions import MAX_NOTE


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label=_("Reason"), choices=Report.Reason.choices, widget=forms.RadioSelect)
    note = forms.CharField(
        label=_("What happened?"),
        help_text=format_lazy(_("Up to {limit} characters. A link to the match helps."), limit=MAX_NOTE),
        max_length=MAX_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
