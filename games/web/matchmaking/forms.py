from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import NAME_LENGTH
from games.matches.models import MatchTarget
from games.matches.output.describe import game_title
from games.matches.setup.widgets import DependentRadios
from games.rules.catalog import GAMES
from games.web.matchmaking import invitations
from games.web.matchmaking.models import Invitation


def _name_field(label: object) -> forms.CharField:
    typed_as_is = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
    return forms.CharField(label=str(label), max_length=NAME_LENGTH, widget=forms.TextInput(typed_as_is))


class ChallengeForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, name: str) -> None:
        super().__init__(data, initial={"name": name})
        targets = MatchTarget.objects.filter(enabled=True)
        offered = {target.game for target in targets}
        ranked = sorted({target.game for target in targets if target.ranked})
        games = {game: game_title(game) for game in GAMES if game in offered}
        self.fields["name"] = _name_field(_("Your opponent's name"))
        self.fields["game"] = forms.ChoiceField(
            label=_("Game"), choices=games.items(), initial=next(iter(games), None), widget=forms.RadioSelect
        )
        self.fields["kind"] = forms.ChoiceField(
            label=_("Kind of match"),
            choices=[("casual", _("Casual")), *([("ranked", _("Ranked"))] if ranked else [])],
            initial="casual",
            widget=DependentRadios(on="game", goes_with={"casual": games, "ranked": ranked}),
        )

    def send(self, sender: User) -> Invitation:
        chosen = self.cleaned_data
        return invitations.challenge(
            sender=sender, name=chosen["name"], game=chosen["game"], ranked=chosen["kind"] == "ranked"
        )


class PartnerForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, name: str, ladder: str) -> None:
        super().__init__(data, initial={"name": name})
        self.ladder = ladder
        self.fields["name"] = _name_field(_("Your partner's name"))

    def send(self, sender: User) -> Invitation:
        return invitations.ask_partner(sender=sender, name=self.cleaned_data["name"], ladder=self.ladder)
