"""Staff find, inspect and cancel tournaments. An edit here could part the standings from the results."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _

from accounts.callers import user_of
from accounts.moderation import acts
from accounts.names import fold
from common.refusals import Refusal, showing_refusals
from games.matches.admin import ReadOnly
from tournaments.engine import control, log
from tournaments.engine.stages import require
from tournaments.models import Entrant, Season, Tournament
from tournaments.moderation.subjects import EventSubject, SeasonSubject

LOG_SHOWN = 20


def _link_to_moderate(subject: EventSubject | SeasonSubject) -> str:
    return format_html('<a href="{}">{}</a>', subject.staff_url, _("Rename or hide it"))


class EntrantInline(ReadOnly, admin.TabularInline[Entrant, Tournament]):
    model = Entrant
    fields = ["players", "club", "status", "seed", "final_place"]
    readonly_fields = ["players"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entrant]:
        return super().get_queryset(request).prefetch_related("members__user")

    @admin.display(description=_("players"))
    def players(self, entrant: Entrant) -> str:
        return ", ".join(map(str, entrant.members.all()))


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, admin.ModelAdmin[Tournament]):
    actions = ["cancel_tournaments"]
    inlines = [EntrantInline]
    list_display = ["name", "status", "format", "online", "entrant_count", "organiser", "starts_at"]
    list_filter = ["status", "format", "game", "online", "private"]
    list_select_related = ["organiser"]
    ordering = ["-starts_at"]
    search_fields = ["id__exact", "name"]
    search_help_text = _("Search by a tournament's name, its id or its organiser.")
    fields = [
        *("name", "moderate", "description", "status", "organiser", "co_organisers", "online"),
        *("private", "rated", "game", "options", "format", "seeding", "capacity"),
        *("created_at", "starts_at", "finished_at", "acts"),
    ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tournament], search_term: str
    ) -> tuple[QuerySet[Tournament], bool]:
        found, repeats = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(organiser__folded_name__contains=fold(search_term.strip())), repeats

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return super().get_queryset(request).annotate(size=Count("entrants", distinct=True))

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # Django would filter on any column, and so give an invitation away letter by letter.
        return lookup.split("__")[0] in self.list_filter

    def view_on_site(self, tournament: Tournament) -> str:
        return tournament.get_absolute_url()

    @admin.display(description=_("entrants"), ordering="size")
    def entrant_count(self, tournament: Any) -> int:
        return int(tournament.size)

    @admin.display(description=_("latest in the log"))
    def acts(self, tournament: Tournament) -> str:
        entries = tournament.log.select_related("actor")[:LOG_SHOWN]
        return "\n".join(
            f"{localtime(each.at):%Y-%m-%d %H:%M} · {each.actor or 'Tapete'} · {log.wording(each)}"
            for each in entries
        )

    @admin.display(description=_("moderation"))
    def moderate(self, tournament: Tournament) -> str:
        return _link_to_moderate(EventSubject(tournament))

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tournaments.change_tournament")

    @admin.action(description=_("Cancel the selected tournaments"), permissions=["cancel"])
    def cancel_tournaments(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> None:
        for tournament in tournaments:
            try:
                require(tournament, *control.CAN_BE_CANCELLED)
                acts.do(EventSubject(tournament), "cancel", staff=user_of(request), reason="")
            except Refusal as refusal:
                self.message_user(request, f"{tournament}: {refusal.message}", messages.WARNING)
            else:
                done = str(log.SENTENCES["cancelled"])
                self.log_change(request, tournament, done)
                self.message_user(request, f"{tournament}: {done}", messages.SUCCESS)


@admin.register(Season)
class SeasonAdmin(ReadOnly, admin.ModelAdmin[Season]):
    actions = ["unlist_seasons"]
    list_display = ["name", "organiser", "private", "unlisted", "created_at", "finished_at"]
    list_select_related = ["organiser"]
    ordering = ["-created_at"]
    search_fields = ["id__exact", "name"]
    fields = [
        *("name", "moderate", "organiser", "co_organisers", "private", "unlisted"),
        *("created_at", "finished_at", "points", "points_for_the_rest", "best_of"),
    ]

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return False

    @admin.display(description=_("moderation"))
    def moderate(self, season: Season) -> str:
        return _link_to_moderate(SeasonSubject(season))

    def has_unlist_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tournaments.change_season")

    @admin.action(description=_("Take the selected seasons off the site's lists"), permissions=["unlist"])
    def unlist_seasons(self, request: HttpRequest, seasons: QuerySet[Season]) -> None:
        for season in seasons:
            with showing_refusals(request):
                acts.do(SeasonSubject(season), "unlist", staff=user_of(request), reason="")
                self.log_change(request, season, str(_("Taken off the site's lists.")))
                self.message_user(request, _("Taken off the site's lists."), messages.SUCCESS)
