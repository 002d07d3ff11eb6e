from typing import Any

from django.contrib import admin, messages
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.matches.describe import describe
from games.matches.finish import abort
from games.matches.models import ClockPreset, Match, MatchTarget, Seat
from games.matches.voiding import PlayerFilter, restore_matches, void_matches
from games.ratings.models import Result


@admin.register(MatchTarget)
class MatchTargetAdmin(admin.ModelAdmin[MatchTarget]):
    list_display = ["game", "value", "enabled", "is_default", "ranked"]
    fields = ["game", "value", "enabled", "is_default", "ranked"]
    list_display_links = ["game", "value"]
    list_filter = ["game", "enabled"]


@admin.register(ClockPreset)
class ClockPresetAdmin(admin.ModelAdmin[ClockPreset]):
    list_display = ["turn_seconds", "reserve_seconds", "enabled", "is_default"]
    fields = ["turn_seconds", "reserve_seconds", "enabled", "is_default"]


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
    list_display = ["id", "description", "players", "status", "ranked", "voided", "created_at", "due_at"]
    list_filter = [PlayerFilter, "status", "game", "ranked", "private"]
    ordering = ["-created_at"]
    search_fields = ["id__exact", "seats__user__username"]
    search_help_text = _("Search by a player's name or a match's id.")
    fields = [
        *("description", "status", "ranked", "voided", "private", "host", "turn_seconds", "reserve_seconds"),
        *("created_at", "started_at", "finished_at", "due_at", "result", "why_called_off", "revealed_seed"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        void = Exists(Result.objects.filter(key=OuterRef("pk"), void=True))
        return super().get_queryset(request).annotate(void=void).prefetch_related("seats__user")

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
        return match.seed if match.is_over else str(_("Secret until the match is over"))

    def has_abort_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("matches.change_match")

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ratings.change_result")

    @admin.action(description=_("Call off the selected matches, unrated"), permissions=["abort"])
    def abort_matches(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        live = matches.filter(status__in=Match.LIVE).values_list("pk", flat=True)
        count = sum(abort(match_id=match_id, cause=Match.Cause.STAFF) for match_id in live)
        text = ngettext("%(count)s match was called off.", "%(count)s matches were called off.", count)
        self.message_user(request, text % {"count": count}, messages.SUCCESS if count else messages.WARNING)
