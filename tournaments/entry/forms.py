"""The small forms around the entrant list."""

from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.entry import names
from tournaments.formats.snapshot import MAX_ENTRANTS
from tournaments.models import Entrant, Tournament


@dataclass(frozen=True, slots=True)
class TypedRow:
    name: str
    members: list[str]
    club: str
    seed: None = None


class EntrantForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, tournament: Tournament) -> None:
        super().__init__(data, label_suffix="")
        self.size = tournament.entrant_size
        for number in range(1, self.size + 1):
            label = _("Player %(number)s") % {"number": number} if self.size > 1 else _("Name")
            self.fields[f"player_{number}"] = forms.CharField(label=label, max_length=names.MAX_PERSON_NAME)
        if self.size > 1:
            self.fields["name"] = forms.CharField(
                label=_("The pair's name (optional)"), max_length=names.MAX_ENTRANT_NAME, required=False
            )
        self.fields["club"] = forms.CharField(
            label=_("Club (optional)"), max_length=names.MAX_CLUB_NAME, required=False
        )

    def row(self) -> TypedRow:
        typed = {name: " ".join(value.split()) for name, value in self.cleaned_data.items()}
        members = [typed[f"player_{number}"] for number in range(1, self.size + 1)]
        return TypedRow(typed.get("name") or " / ".join(members), members, typed["club"])


class NamesForm(forms.Form):
    """An entrant's own name, and those of its players who have no account."""

    def __init__(self, data: QueryDict | None, *, entrant: Entrant) -> None:
        super().__init__(data, label_suffix="")
        members = list(entrant.members.all())
        is_pair = entrant.tournament.entrant_size > 1
        for number, member in enumerate(members, 1):
            if not member.user_id and not member.bot:
                self.fields[str(member.pk)] = forms.CharField(
                    label=_("Player %(number)s") % {"number": number} if is_pair else _("Name"),
                    initial=member.name,
                    max_length=names.MAX_PERSON_NAME,
                )
        if is_pair or entrant.name or not self.fields:
            self.fields["name"] = forms.CharField(
                label=_("The pair's name (optional)") if is_pair else _("Entered as (optional)"),
                initial=names.own_name(entrant.name, names.players_of(entrant)),
                max_length=names.MAX_ENTRANT_NAME,
                required=False,
            )

    def typed(self) -> tuple[str, dict[int, str]]:
        """The entrant's name, and the players' by member id."""
        typed = {field: " ".join(value.split()) for field, value in self.cleaned_data.items()}
        return typed.pop("name", ""), {int(member): name for member, name in typed.items()}


def posted_name(data: QueryDict) -> str:
    name = " ".join(data.get("name", "").replace("\0", "").split())
    if not name:
        raise Refusal("no_name", _("Type a name."))
    names.check_length(name, names.MAX_PERSON_NAME)
    return name


def posted_seed(data: QueryDict) -> int | None:
    try:
        seed: int | None = forms.IntegerField(min_value=1, max_value=MAX_ENTRANTS, required=False).clean(
            data.get("seed")
        )
    except forms.ValidationError as error:
        raise Refusal(
            "bad_seed", _("A seed is a number from 1 to %(most)s.") % {"most": MAX_ENTRANTS}
        ) from error
    return seed
