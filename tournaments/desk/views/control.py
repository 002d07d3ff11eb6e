"""Starting, drawing, pausing and cancelling; taking an entrant out; choosing co-organisers."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.callers import user_of
from accounts.decorators import post_only
from accounts.names import fold
from common.refusals import refusals_in, showing_refusals
from tournaments.desk import facts, league, organisers
from tournaments.desk.forms import CancelForm, CoOrganiserForm
from tournaments.desk.reports import versions_of
from tournaments.engine import control, rounds
from tournaments.engine import start as starting
from tournaments.engine.stages import undecided
from tournaments.models import Entrant, Table, Tournament
from tournaments.permissions import for_organisers
from tournaments.reading.board import Board
from tournaments.reading.tables import seated_tables
from tournaments.seen import as_seen, fingerprint, require_seen

REMOVALS = {"withdraw": control.withdraw, "disqualify": control.disqualify}


@post_only
@for_organisers
def act(request: HttpRequest, tournament: Tournament, action: Callable[..., object]) -> HttpResponse:
    """For an act that rests on the tournament's status alone, which it checks for itself."""
    with showing_refusals(request):
        action(tournament_id=tournament.pk, by=user_of(request))
    return redirect("tournaments:desk", tournament.pk)


@post_only
@for_organisers
def start(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with showing_refusals(request), as_seen(request, tournament, lambda now: facts.of_start(Board(now))):
        starting.start(tournament_id=tournament.pk, by=user_of(request))
    return redirect("tournaments:desk", tournament.pk)


@post_only
@for_organisers
def draw(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Or finish, if no round is left. Pairing is too slow to hold the lock, so it checks before and after."""

    def check(now: Tournament) -> None:
        require_seen(request, facts.of_draw(Board(now)))

    with showing_refusals(request):
        check(tournament)
        rounds.draw_next(tournament_id=tournament.pk, by=user_of(request), check=check)
    return redirect("tournaments:desk", tournament.pk)


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def cancel(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = CancelForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_in(form), as_seen(request, tournament, facts.of_stage):
            control.cancel(tournament_id=tournament.pk, by=user_of(request), **form.cleaned_data)
            return redirect("tournaments:desk", tournament.pk)
    context = {"tournament": tournament, "form": form, "seen": fingerprint(facts.of_stage(tournament))}
    return render(request, "tournaments/desk/cancel.html", context)


@for_organisers
@require_safe
def field(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    entrants = tournament.entrants.exclude(first_round=None).exclude(status=Entrant.Status.DISQUALIFIED)
    by_name = sorted(entrants.prefetch_related("members__user"), key=lambda entrant: fold(str(entrant)))
    return render(request, "tournaments/desk/field.html", {"tournament": tournament, "entrants": by_name})


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    def read() -> tuple[Entrant, Table | None]:
        entrant = get_object_or_404(Entrant, tournament=tournament, pk=entrant_id)
        to_play = seated_tables().filter(places__entrant=entrant, decided_at=None)
        return entrant, to_play.order_by("round__number").first()

    entrant, table = read()
    if request.method != "POST":
        context: dict[str, object] = {
            "tournament": tournament,
            "entrant": entrant,
            "table": table,
            "versions": table and versions_of(table),
            "seen": fingerprint(facts.of_removal(entrant, table)),
        }
        if tournament.over_weeks:
            context["would_be_void"] = league.would_be_void(Board(tournament).event, entrant.pk)
            context["has_reports"] = (
                undecided(tournament).filter(places__entrant=entrant, reports__isnull=False).exists()
            )
        return render(request, "tournaments/desk/remove.html", context)
    if (removal := REMOVALS.get(request.POST.get("how", ""))) is None:
        raise BadRequest
    with showing_refusals(request), as_seen(request, tournament, lambda _now: facts.of_removal(*read())):
        removal(entrant_id=entrant.pk, by=user_of(request))
        messages.success(request, _("%(name)s is out of the tournament.") % {"name": entrant})
        return redirect("tournaments:desk", tournament.pk)
    return redirect(request.path)


@for_organisers
@require_http_methods(["GET", "HEAD", "POST"])
def co_organisers(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    is_owner = request.user.pk == tournament.organiser_id
    if request.method == "POST" and not is_owner:
        raise PermissionDenied
    if user_id := request.POST.get("dismiss"):
        organisers.dismiss(tournament_id=tournament.pk, by=user_of(request), user_id=_number(user_id))
        return redirect(request.path)
    form = CoOrganiserForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_in(form, "name"):
            organisers.appoint(tournament_id=tournament.pk, by=user_of(request), **form.cleaned_data)
            return redirect(request.path)
    context = {"tournament": tournament, "form": form, "is_owner": is_owner}
    return render(request, "tournaments/desk/organisers.html", context)


def _number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise BadRequest from None
