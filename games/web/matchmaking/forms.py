from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import product

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import NAME_LENGTH
from games.matches.models import MatchTarget, Pace
from games.matches.models.presets import target_name
from games.matches.output.describe import game_title
from games.matches.setup.pace_fields import PaceFields, usual_target
from games.matches.setup.widgets import Chips, DependentRadios
from games.rules.catalog import GAMES
from games.web.matchmaking import invitations, slow_challenges
from games.web.matchmaking.models import Invitation

KINDS = {"casual": _("Casual"), "ranked": _("Ranked")}
#: A game, a pace and a kind.
Terms = tuple[str, Pace, str]


def _name_field(label: object) -> forms.CharField:
    typed_as_is = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
    return forms.CharField(label=str(label), max_length=NAME_LENGTH, widget=forms.TextInput(typed_as_is))


class ChallengeForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, name: str, pace: str = "") -> None:
        super().__init__(data, initial={"name": name})
        targets = list(MatchTarget.objects.filter(enabled=True))
        self.targets = {game: own for game in GAMES if (own := [t for t in targets if t.game == game])}
        self.paces = PaceFields(targets, ranked=False, wanted=pace)
        self.fields["name"] = _name_field(_("Your opponent's name"))
        self.fields["game"] = Chips(_("Game"), {game: game_title(game) for game in self.targets})
        self.fields |= self.paces.fields
        # Each game, pace and kind that can be played, with the target that is suggested for it.
        usual = {
            (game, pace, kind): target
            for game, pace, kind in product(self.targets, self.paces.offered, KINDS)
            if (target := usual_target(self.targets[game], pace, ranked=kind == "ranked"))
        }
        self._add_kind(usual)
        self._add_target({terms: target for terms, target in usual.items() if terms[1] != Pace.LIVE})

    def send(self, sender: User) -> Invitation:
        chosen = self.cleaned_data
        name, game, ranked = chosen["name"], chosen["game"], chosen["kind"] == "ranked"
        if (clock := self.paces.clock(chosen)) is None:
            return invitations.challenge(sender=sender, name=name, game=game, ranked=ranked)
        target = chosen.get("target") or None
        return slow_challenges.send(
            sender=sender, name=name, game=game, ranked=ranked, clock=clock, target=target
        )

    def _add_kind(self, playable: Collection[Terms]) -> None:
        goes_with = {kind: [terms[:2] for terms in playable if terms[2] == kind] for kind in KINDS}
        self.fields["kind"] = Chips(
            _("Kind of match"),
            {kind: str(label) for kind, label in KINDS.items() if goes_with[kind]},
            widget=DependentRadios(on="game pace", goes_with=goes_with),
        )

    def _add_target(self, usual: Mapping[Terms, MatchTarget]) -> None:
        """A live challenge is played to the default."""
        goes_with, usual_with = defaultdict(list), defaultdict(list)
        for terms, suggested in usual.items():
            game, pace, kind = terms
            usual_with[suggested.value].append(terms)
            for target in self.targets[game]:
                if target.suits(pace, ranked=kind == "ranked"):
                    goes_with[target.value].append(terms)
        if usual:
            self.fields["target"] = Chips(
                _("Played to"),
                {value: target_name(value) for value in sorted(goes_with)},
                default=next(iter(usual_with)),
                widget=DependentRadios(on="game pace kind", goes_with=goes_with, usual_with=usual_with),
                required=False,
            )


class PartnerForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, name: str, ladder: str) -> None:
        super().__init__(data, initial={"name": name})
        self.ladder = ladder
        self.fields["name"] = _name_field(_("Your partner's name"))

    def send(self, sender: User) -> Invitation:
        return invitations.ask_partner(sender=sender, name=self.cleaned_data["name"], ladder=self.ladder)
