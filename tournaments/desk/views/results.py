"""Entering, confirming, correcting and clearing a table's result."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from accounts.decorators import View, post_only
from common.refusals import Refusal, refusals_in, showing_refusals, why_refused
from tournaments.desk import facts
from tournaments.desk.correcting import effects_of
from tournaments.desk.reports import overruled_at, versions_of
from tournaments.engine import corrections, results
from tournaments.models import Round, Table, Tournament
from tournaments.permissions import for_organisers
from tournaments.reading.tables import in_words, seated_tables, stored_outcome
from tournaments.result_form import ResultForm
from tournaments.seen import Facts, as_seen, fingerprint, require_seen


def of_a_table(view: Callable[[HttpRequest, Table], HttpResponse]) -> View:
    """Gives an organisers' view its table, and explains one that has gone, also while the view ran."""

    @for_organisers
    @wraps(view)
    def with_table(request: HttpRequest, tournament: Tournament, table_id: int) -> HttpResponse:
        try:
            return view(request, seated_tables().get(pk=table_id, round__tournament=tournament))
        except Table.DoesNotExist:
            context = {"tournament": tournament, "sent": request.method == "POST"}
            return render(request, "tournaments/desk/old_table.html", context, status=404)

    return with_table


def afresh(table: Table) -> Table:
    return seated_tables().get(pk=table.pk)


@of_a_table
@require_http_methods(["GET", "HEAD", "POST"])
def result(request: HttpRequest, table: Table) -> HttpResponse:
    form = ResultForm(request.POST if request.method == "POST" else None, table=table)
    if form.is_valid():
        with refusals_in(form):
            return (_correct if table.decided_at else _enter)(request, table, form)
    tournament, stored = table.round.tournament, stored_outcome(table)
    context = {
        "tournament": tournament,
        "table": table,
        "form": form,
        "seen": fingerprint(facts.of_clearing(table)),
        "result": stored and in_words(table, stored),
        "versions": versions_of(table),
        "overruled": overruled_at(table),
    }
    if stored:
        context["not_clearable"] = why_refused(corrections.check_clearable, tournament, table)
        context["drawn_since"] = tournament.rounds.filter(
            number__gt=corrections.last_round_kept(tournament, table)
        ).first()
    return render(request, "tournaments/desk/table.html", context)


def _enter(request: HttpRequest, table: Table, form: ResultForm) -> HttpResponse:
    def now(_locked: Tournament) -> Facts:
        return facts.of_table(afresh(table), giving=form.outcome)

    with as_seen(request, table.round.tournament, now):
        results.enter(table_id=table.pk, by=user_of(request), outcome=form.outcome)
    return _saved(request, table, form.outcome)


def _correct(request: HttpRequest, table: Table, form: ResultForm) -> HttpResponse:
    """Shows what it would do. Agreeing to that is the choice to replay any begun match that it names."""
    outcome, stored = form.outcome, stored_outcome(table)
    assert stored
    if outcome == stored:  # A second tap, or two organisers with the same slip.
        return _saved(request, table, outcome)
    require_seen(request, facts.of_table(table))

    def now(_locked: Tournament) -> Facts:
        latest = afresh(table)
        return facts.of_table(latest) | effects_of(latest, outcome).facts

    if "agreed" in request.POST:
        with refusals_in(form), as_seen(request, table.round.tournament, now):
            corrections.correct(table_id=table.pk, by=user_of(request), outcome=outcome, replay=True)
            return _saved(request, table, outcome, corrected=True)
    effects = effects_of(table, outcome)
    context = {
        "tournament": table.round.tournament,
        "table": table,
        "form": form,
        "before": in_words(table, stored),
        "after": in_words(table, outcome),
        "effects": effects,
        "asked": [(name, request.POST.get(name, "")) for name in form.fields],
        "seen": fingerprint(facts.of_table(table) | effects.facts),
    }
    return render(request, "tournaments/desk/correction.html", context)


@post_only
@of_a_table
def confirm(request: HttpRequest, table: Table) -> HttpResponse:
    def now(_locked: Tournament) -> Facts:
        return facts.of_reports(versions_of(afresh(table)))

    with showing_refusals(request), as_seen(request, table.round.tournament, now):
        for version in versions_of(afresh(table)):
            if version.id == request.POST.get("version"):
                results.enter(table_id=table.pk, by=user_of(request), outcome=version.outcome)
                return _saved(request, table, version.outcome)
        raise Refusal("stale", _("That report is no longer waiting. This is the table as it stands."))
    return redirect("tournaments:desk_table", table.round.tournament_id, table.pk)


@post_only
@of_a_table
def clear(request: HttpRequest, table: Table) -> HttpResponse:
    tournament = table.round.tournament
    with showing_refusals(request), as_seen(request, tournament, lambda _: facts.of_clearing(afresh(table))):
        corrections.clear(table_id=table.pk, by=user_of(request))
        messages.success(request, facts.no_result(table))
        return redirect(desk_of(table.round))
    return redirect("tournaments:desk_table", tournament.pk, table.pk)


def _saved(
    request: HttpRequest, table: Table, outcome: results.Outcome, *, corrected: bool = False
) -> HttpResponse:
    if table.round.tournament.over_weeks:
        news = _("Result saved. %(result)s")
    else:
        news = (
            _("Table %(table)s corrected. %(result)s")
            if corrected
            else _("Table %(table)s saved. %(result)s")
        )
    messages.success(request, news % {"table": table.number, "result": in_words(table, outcome)})
    return redirect(desk_of(table.round))


def desk_of(round_: Round) -> str:
    """A league's desk comes back to the matchday that was being worked on. Any other, to the latest round."""
    query = {"round": round_.number} if round_.tournament.over_weeks else None
    return reverse("tournaments:desk", args=[round_.tournament_id], query=query)
