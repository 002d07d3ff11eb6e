"""What an entrant of a league fills in, besides a result."""

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.entry.fields import LocalTime
from tournaments.leagues.own_matches import OwnMatch
from tournaments.models import Entrant

_ONE_TAP = (
    "offer",
    "accept_offer",
    "decline_offer",
    "accept_time",
    "decline_time",
    "confirm",
    "object",
    "take_back",
)


class AnswerForm(forms.Form):
    """A button of a match's page, with what the page showed of the thing that it answers."""

    act = forms.ChoiceField(choices=[(each, each) for each in _ONE_TAP])
    pace = forms.CharField(required=False)
    mark = forms.CharField(required=False)
    at = forms.DateTimeField(required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("act") == "accept_time" and not self.cleaned_data.get("at"):
            self.add_error("at", self.fields["at"].error_messages["required"])


class TimeForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, match: OwnMatch) -> None:
        super().__init__(data)
        state = match.state
        known = (state.proposal and state.proposal.at, state.agreed_at, match.starts_at)
        ahead = next((each for each in known if each and each > timezone.now()), None)
        self.fields["at"] = LocalTime(label=_("Day and time"), initial=ahead)


class ClaimForm(forms.Form):
    """The `member` is 0 for a player whom the list left unnamed."""

    def __init__(self, data: QueryDict | None, *, entrant: Entrant) -> None:
        super().__init__(data)
        members = list(entrant.members.all())
        self.free = [(each.pk, each.name) for each in members if not each.user_id]
        if len(members) < entrant.tournament.entrant_size:
            self.free.append((0, _("A player who is not named here")))
        self.fields["member"] = forms.IntegerField(min_value=0, max_value=2**31 - 1)
