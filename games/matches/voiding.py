"""The admin's actions that void ranked matches. The worker then rebuilds the ratings."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import fold
from games.matches.models import Match
from games.matches.play.finish import abort
from games.ratings.models import Result
from games.ratings.rebuild import set_void


@admin.action(description=_("Void the selected ranked matches"), permissions=["void"])
def void_matches(page: admin.ModelAdmin[Match], request: HttpRequest, matches: QuerySet[Match]) -> None:
    """One that is being played would be rated later, so it is called off."""
    running = matches.filter(ranked=True, status__in=[Match.Status.STARTING, Match.Status.PLAYING])
    stopped = [match for match in running if abort(match_id=match.pk, cause=Match.Cause.STAFF)]
    for match in stopped:
        page.log_change(request, match, "Called off.")
    if stopped:
        text = _("Ranked matches under way that were called off, unrated: %(count)s.")
        page.message_user(request, text % {"count": len(stopped)}, messages.SUCCESS)
    if not stopped or Result.objects.filter(key__in=matches.values("pk"), void=False).exists():
        _set_void(page, request, matches, void=True)


@admin.action(description=_("Let the selected voided matches count again"), permissions=["void"])
def restore_matches(page: admin.ModelAdmin[Match], request: HttpRequest, matches: QuerySet[Match]) -> None:
    _set_void(page, request, matches, void=False)


def _set_void(
    page: admin.ModelAdmin[Match], request: HttpRequest, matches: QuerySet[Match], *, void: bool
) -> None:
    changing = Result.objects.filter(key__in=matches.values("pk"), void=not void)
    keys = list(changing.values_list("key", flat=True))
    if not (count := set_void(keys, void=void)):
        page.message_user(
            request, _("None of those is a ranked result that this would change."), messages.WARNING
        )
        return
    for match in Match.objects.filter(pk__in=keys):
        page.log_change(request, match, "Voided." if void else "Restored.")
    text = (
        _("Matches voided: %(count)s. The ratings will follow in a minute or so.")
        if void
        else _("Matches restored: %(count)s. The ratings will follow in a minute or so.")
    )
    page.message_user(request, text % {"count": count}, messages.SUCCESS)


class PlayerFilter(admin.SimpleListFilter):
    """One player's matches. The search box also finds everyone whose name contains theirs."""

    title = _("player")
    parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin[Match]) -> list[tuple[str, str]]:
        names = [fold(name) for name in (request.GET.get("q"), self.value()) if name]
        return [(user.folded_name, str(user)) for user in User.objects.filter(folded_name__in=names)]

    def has_output(self) -> bool:
        # Django drops a filter with no choices, and a mistyped name would then select every match.
        return bool(self.value() or self.lookup_choices)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        name = self.value()
        return queryset.filter(seats__user__folded_name=fold(name)) if name else queryset
