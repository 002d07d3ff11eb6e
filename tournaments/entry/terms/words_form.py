"""What describes an event, and changes nothing of how it is played."""

from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.entry.publishing import WORDS
from tournaments.entry.terms.conditional import ConditionalForm, Fold
from tournaments.models import Season, Tournament


class WordsForm(ConditionalForm):
    """All that is left to edit after the start."""

    def __init__(self, data: QueryDict | None, *, tournament: Tournament, by: User) -> None:
        super().__init__(data)
        self.tournament = tournament
        self._add("name", self._text("name", _("Name"), required=True))
        self._add_terms()
        self._add_details()
        if by.pk == tournament.organiser_id:
            self._add_season(by)

    def terms(self) -> dict[str, Any]:
        return self._chosen(WORDS)

    def _chosen(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names if name in self.cleaned_data}

    def _add_terms(self) -> None:
        """After the start there are none."""

    def _text(
        self, name: str, label: str, hint: str = "", *, rows: int = 0, required: bool = False
    ) -> forms.Field:
        return forms.CharField(
            label=label,
            help_text=hint,
            max_length=cast("int", getattr(Tournament, name).field.max_length),
            required=required,
            initial=getattr(self.tournament, name),
            widget=forms.Textarea({"rows": rows}) if rows else None,
        )

    def _add_details(self) -> None:
        fold = Fold.DETAILS if "starts_at" in self.fields else None
        self._add("venue", self._text("venue", _("Venue")), fold)
        hint = _("Such as “5 € a pair”. You collect it: the site takes no money.")
        self._add("fee", self._text("fee", _("Entry fee"), hint), fold)
        self._add("prizes", self._text("prizes", _("Prizes"), rows=2), fold)
        hint = _("House rules, or anything else. Up to 2,000 characters.")
        self._add("description", self._text("description", _("Description"), hint, rows=3), fold)

    def _add_season(self, by: User) -> None:
        now = self.tournament
        seasons = {each.pk: each.name for each in [*Season.open_to(by.pk), now.season] if each}
        if seasons:
            field = forms.TypedChoiceField(
                label=_("Counts towards the season"),
                choices={"": _("No season")} | seasons,
                help_text=_("A private event counts only in a private season."),
                initial=now.season_id,
                empty_value=None,
                required=False,
            )
            self._add("season_id", field, None if now.season_id or not self.folded else Fold.MORE)
