"""Undoing the act that one entry of the log names."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from common.refusals import showing_refusals
from tournaments.desk.reports import versions_of
from tournaments.desk.undo import undoing
from tournaments.desk.undo.plan import UndoPlan
from tournaments.engine.log import wording
from tournaments.engine.stages import Status
from tournaments.models import LogEntry, Tournament
from tournaments.permissions import for_organisers
from tournaments.reading.tables import seated_tables


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def undo(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(tournament.log, pk=entry_id)
    if request.method == "POST":
        return _undo(request, tournament, entry)
    plan = UndoPlan(tournament, entry)
    context = {"tournament": tournament, "entry": entry, "sentence": wording(entry)}
    if obstacle := plan.obstacle():
        return render(request, "tournaments/desk/undo/refused.html", context | {"obstacle": obstacle})
    reported = seated_tables().filter(pk__in={each.table_id for each in plan.reports})
    context |= {
        "reported": [(table, versions_of(table)) for table in reported],
        "reports_seen": undoing.mark_of(plan.reports),
        "calls_off": any(table.match_id for table in plan.tables_to_reopen),
    }
    return render(request, "tournaments/desk/undo/confirm.html", context)


def _undo(request: HttpRequest, tournament: Tournament, entry: LogEntry) -> HttpResponse:
    plan, seen = UndoPlan(tournament, entry), request.POST.get("reports_seen", "")
    if entry.undone:  # by a second tap, or a second organiser
        return redirect("tournaments:desk", tournament.pk)
    if plan.obstacle() or undoing.mark_of(plan.reports) != seen:
        return redirect(request.path)  # which says why
    with showing_refusals(request):
        undoing.undo(tournament_id=tournament.pk, by=user_of(request), entry_id=entry.pk, reports_seen=seen)
        if waiting := _what_waits(tournament, Tournament.objects.get(pk=tournament.pk)):
            messages.success(request, waiting)
    return redirect("tournaments:desk", tournament.pk)


def _what_waits(before: Tournament, now: Tournament) -> str:
    if not (now.online or now.over_weeks) or now.status == before.status:
        return ""
    if now.status == Status.PAUSED:
        return _("It is paused, and will not go on until you resume it.")
    if now.online and now.status == Status.OPEN and not now.starts_by_itself:
        return _("It will not start until you start it, or give it a new time.")
    return ""
