from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.names import fold
from games.matches.models import ClockPreset, Match, MatchTarget, Pace, Seat
from games.matches.output.describe import describe, game_title
from games.matches.play.finish import abort
from games.matches.voiding import PlayerFilter, restore_matches, void_matches
from games.ratings.models import Result

#: A target's fields that each put a kind of play on offer.
KINDS = ("enabled", "ranked", "ranked_slow")


def _what_goes(before: Iterable[MatchTarget], after: Iterable[MatchTarget]) -> list[str]:
    """What players would lose if these were the targets, in a sentence for each game."""
    had, has = _kinds_of_play(before), _kinds_of_play(after)
    texts = {
        "enabled": _("%(game)s would have no target left, so it would leave the lobby."),
        "ranked": _("%(game)s would have no live ranked target left, so its ranked play would close."),
        "ranked_slow": _("%(game)s would have no target left for ranked slow matches, so they would close."),
    }
    return [
        texts[kind] % {"game": game_title(game)}
        for game, kind in sorted(had - has)
        if kind == "enabled" or (game, "enabled") in has
    ]


def _kinds_of_play(targets: Iterable[MatchTarget]) -> set[tuple[str, str]]:
    return {(each.game, kind) for each in targets for kind in KINDS if each.enabled and getattr(each, kind)}


class MatchTargetForm(forms.ModelForm[MatchTarget]):
    """Asks before a change that takes a game, or its ranked play, off the site."""

    confirmed = forms.BooleanField(label=_("Yes, do it"), required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        super().clean()
        if self.errors or self.cleaned_data["confirmed"]:
            return
        stored = list(MatchTarget.objects.all())
        changed = MatchTarget(**{name: self.cleaned_data[name] for name in ("game", *KINDS)})
        if warnings := _what_goes(stored, [changed, *(each for each in stored if each != self.instance)]):
            self.fields["confirmed"].widget = forms.CheckboxInput()
            self.add_error("confirmed", " ".join(warnings))


@admin.register(MatchTarget)
class MatchTargetAdmin(admin.ModelAdmin[MatchTarget]):
    form = MatchTargetForm
    list_display = ["game", "value", "enabled", "is_default", "ranked", "ranked_slow"]
    fields = ["game", "value", "enabled", "is_default", "ranked", "ranked_slow", "confirmed"]
    list_display_links = ["game", "value"]
    list_filter = ["game", "enabled"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Deleting asks already, so its page only has to say what else would go."""
        listed, *rest = super().get_deleted_objects(objs, request)
        stored = list(MatchTarget.objects.all())
        return [*listed, *_what_goes(stored, [each for each in stored if each not in objs])], *rest


class ClockPresetForm(forms.ModelForm[ClockPreset]):
    pace = forms.TypedChoiceField(
        label=_("Pace"),
        choices=Pace.choices,
        required=False,
        empty_value=Pace.LIVE,
        help_text=_("A live clock has seconds, one by turns has days, and an untimed one has neither."),
    )


@admin.register(ClockPreset)
class ClockPresetAdmin(admin.ModelAdmin[ClockPreset]):
    form = ClockPresetForm
    list_display = ["__str__", "pace", "enabled", "is_default"]
    fields = ["pace", "turn_seconds", "reserve_seconds", "days", "enabled", "is_default"]


class ReadOnly:
    """A match changes only through play, or it would no longer follow from its moves."""

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["number", "user", "bot", "ready", "present", "timeouts", "left", "place", "score"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    actions = ["abort_matches", void_matches, restore_matches]
    inlines = [SeatInline]
    list_display = ["id", "description", "players", "status", "pace", "ranked", "voided", "created_at"]
    list_filter = [PlayerFilter, "status", "game", "pace", "ranked", "private"]
    ordering = ["-created_at"]
    search_fields = ["id"]  # for the box: `get_search_results` does the searching
    search_help_text = _("Search by a player's name or a match's id.")
    fields = [
        *("description", "status", "ranked", "voided", "private", "host"),
        *("pace", "turn_seconds", "reserve_seconds"),
        *("created_at", "started_at", "finished_at", "due_at", "result", "why_called_off", "revealed_seed"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        void = Exists(Result.objects.filter(key=OuterRef("pk"), void=True))
        return super().get_queryset(request).annotate(void=void).prefetch_related("seats__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        """Each word is an id, whose case matters, or part of a name, whose case and accents don't."""
        for word in search_term.split():
            seats = Seat.objects.filter(match=OuterRef("pk"), user__folded_name__contains=fold(word))
            queryset = queryset.filter(Q(pk=word) | Exists(seats))
        return queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # Django would filter on any column, and `?seed__startswith=` gives a seed away digit by digit.
        return lookup.split("__")[0] in [*self.list_filter, PlayerFilter.parameter_name]

    @admin.display(description=_("game"))
    def description(self, match: Match) -> str:
        return describe(match)

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

    @admin.display(description=_("voided"), ordering="void")
    def voided(self, match: Any) -> str:
        return str(_("Voided")) if match.void else ""

    @admin.display(description=_("why it was called off"))
    def why_called_off(self, match: Match) -> str:
        return str(Match.Cause(match.called_off["cause"]).label) if match.called_off else "-"

    @admin.display(description=_("seed"))
    def revealed_seed(self, match: Match) -> str:
        return match.seed if match.is_revealed else str(_("Secret while its deal is being played"))

    def has_abort_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("matches.change_match")

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ratings.change_result")

    @admin.action(description=_("Call off the selected matches, unrated"), permissions=["abort"])
    def abort_matches(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        live = matches.filter(status__in=Match.UNFINISHED).values_list("pk", flat=True)
        count = sum(abort(match_id=match_id, cause=Match.Cause.STAFF) for match_id in live)
        text = ngettext("%(count)s match was called off.", "%(count)s matches were called off.", count)
        self.message_user(request, text % {"count": count}, messages.SUCCESS if count else messages.WARNING)
