"""Changing a Swiss's number of rounds, and finishing any tournament now."""

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from common.refusals import Refusal, refusals_in, showing_refusals, why_refused
from tournaments.desk.facts import of_reports, of_stage
from tournaments.desk.reports import versions_of
from tournaments.engine import length
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import UNDER_WAY, require, undecided
from tournaments.formats import catalog
from tournaments.formats.early_finish import cut_short, who_played
from tournaments.models import Table, Tournament
from tournaments.permissions import for_organisers
from tournaments.reading.board import Board
from tournaments.reading.listed import Listed
from tournaments.reading.tables import seated_tables
from tournaments.seen import Facts, as_seen, fingerprint

#: How many of the final places are shown before finishing.
PLACES_SHOWN = 4


class RoundsForm(forms.Form):
    rounds = forms.IntegerField(label=gettext_lazy("Rounds in all"), label_suffix="")


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def rounds(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    event = snapshot_of(tournament)
    why_not = why_refused(require, tournament, *UNDER_WAY) or why_refused(length.rounds_allowed, event)
    if why_not:
        return render(request, "tournaments/desk/rounds.html", {"tournament": tournament, "why_not": why_not})
    planned, allowed = catalog.rounds_expected(event), length.rounds_allowed(event)
    form = RoundsForm(request.POST if request.method == "POST" else None, initial={"rounds": planned})
    form.fields["rounds"].widget.attrs |= {"min": allowed[0], "max": allowed[-1]}
    if form.is_valid():
        with refusals_in(form):
            with as_seen(request, tournament, _facts_of_rounds):
                length.set_rounds(tournament_id=tournament.pk, by=user_of(request), **form.cleaned_data)
            messages.success(request, _planned(form.cleaned_data["rounds"]))
            return redirect("tournaments:desk", tournament.pk)
    context = {
        "tournament": tournament,
        "form": form,
        "planned": planned,
        "drawn": len(event.rounds),
        "seen": fingerprint(_facts_of_rounds(tournament)),
    }
    return render(request, "tournaments/desk/rounds.html", context)


def _facts_of_rounds(tournament: Tournament) -> Facts:
    planned = catalog.rounds_expected(snapshot_of(tournament)) or 0
    return of_stage(tournament) | {("planned", planned): _planned(planned)}


def _planned(count: int) -> str:
    return ngettext("It now has %(count)s round.", "It now has %(count)s rounds.", count) % {"count": count}


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def finish(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with showing_refusals(request):
            with as_seen(request, tournament, _facts_of_finish):
                length.finish_now(tournament_id=tournament.pk, by=user_of(request))
            return redirect("tournaments:desk", tournament.pk)
        return redirect(request.path)
    context: dict[str, object] = {"tournament": tournament, "seen": fingerprint(_facts_of_finish(tournament))}
    board = Board(tournament)
    try:
        require(tournament, *UNDER_WAY)
        after = length.checked_finish(board.event)
    except Refusal as refusal:
        context["why_not"] = refusal.message
    else:
        context |= {
            "leaders": _leaders(board),
            "has_idle": len(who_played(after)) < len(after.entrants),
            "unplayed": undecided(tournament).count(),
            "dropped": board.current if len(after.rounds) < len(board.event.rounds) else None,
            "reported": [(table, versions_of(table)) for table in _reported(tournament)],
        }
    return render(request, "tournaments/desk/finish.html", context)


def _leaders(board: Board) -> list[Listed]:
    standings = catalog.standings(cut_short(board.event)) if board.event.rounds else []
    return [board.entrants[row.entrant] for row in standings[:PLACES_SHOWN]]


def _reported(tournament: Tournament) -> QuerySet[Table]:
    return seated_tables().filter(pk__in=undecided(tournament).filter(reports__isnull=False))


def _facts_of_finish(tournament: Tournament) -> Facts:
    """Online, results come in all the time, and matter only if they change the places shown."""
    leaders = _leaders(Board(tournament))
    facts = of_stage(tournament)
    words = _("The first places would now be: %(names)s.") % {"names": ", ".join(map(str, leaders))}
    facts[tuple(each.pk for each in leaders)] = words
    if not tournament.online:
        count = undecided(tournament).count()
        facts["unplayed", count] = _("Tables with no result: %(count)s.") % {"count": count}
    return facts | of_reports(each for table in _reported(tournament) for each in versions_of(table))
