"""Entering, confirming and correcting a table's result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from accounts.decorators import post_only
from common.refusals import Refusal, showing_refusals
from tournaments.desk.correcting import correct_as_shown, effects_of
from tournaments.desk.forms import ResultForm
from tournaments.desk.reports import versions_of
from tournaments.desk.tables import fingerprint, in_words, seated_tables, stored_outcome
from tournaments.engine import results
from tournaments.models import Table, Tournament
from tournaments.permissions import for_organisers


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def result(request: HttpRequest, tournament: Tournament, table_id: int) -> HttpResponse:
    table = get_object_or_404(seated_tables(), pk=table_id, round__tournament=tournament)
    stored = stored_outcome(table)
    form = ResultForm(request.POST if request.method == "POST" else None, table=table)
    if form.is_valid():
        try:
            if form.outcome != stored and request.POST.get("seen") != fingerprint(stored):
                raise Refusal(
                    "stale", _("Someone else has just given this table a result. Yours was not saved.")
                )
            if stored and request.POST.get("seen") == fingerprint(stored):
                return _correct(request, table, form.outcome)
            return _enter(request, table, form.outcome)
        except Refusal as refusal:
            if refusal.code in ("stale", "decided"):
                messages.error(request, refusal.message)
                return redirect(request.path)
            form.add_error(None, refusal.message)
    context = {
        "tournament": tournament,
        "table": table,
        "form": form,
        "seen": fingerprint(stored),
        "result": stored and in_words(table, stored),
        "versions": versions_of(table),
    }
    return render(request, "tournaments/desk/table.html", context)


@post_only
@for_organisers
def confirm(request: HttpRequest, tournament: Tournament, table_id: int) -> HttpResponse:
    table = get_object_or_404(seated_tables(), pk=table_id, round__tournament=tournament)
    with showing_refusals(request):
        for version in versions_of(table):
            if version.id == request.POST.get("version"):
                return _enter(request, table, version.outcome)
        raise Refusal("stale", _("That report is no longer waiting. This is the table as it stands."))
    return redirect("tournaments:desk_table", tournament.pk, table.pk)


def _enter(request: HttpRequest, table: Table, outcome: results.Outcome) -> HttpResponse:
    results.enter(table_id=table.pk, by=user_of(request), outcome=outcome)
    return _back_to_desk(request, table, outcome, _("Table %(table)s saved. %(result)s"))


def _correct(request: HttpRequest, table: Table, outcome: results.Outcome) -> HttpResponse:
    if shown := request.POST.get("shown"):
        correct_as_shown(table=table, by=user_of(request), outcome=outcome, shown=shown)
        return _back_to_desk(request, table, outcome, _("Table %(table)s corrected. %(result)s"))
    stored = stored_outcome(table)
    context = {
        "tournament": table.round.tournament,
        "table": table,
        "before": stored and in_words(table, stored),
        "after": in_words(table, outcome),
        "effects": effects_of(table, outcome),
        "asked": [(name, value) for name, value in request.POST.items() if name != "csrfmiddlewaretoken"],
    }
    return render(request, "tournaments/desk/correction.html", context)


def _back_to_desk(request: HttpRequest, table: Table, outcome: results.Outcome, news: str) -> HttpResponse:
    messages.success(request, news % {"table": table.number, "result": in_words(table, outcome)})
    return redirect("tournaments:desk", table.round.tournament_id)
