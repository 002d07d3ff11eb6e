"""What an organiser prints for a round."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.links import is_only_for_this_machine, link_to_share
from common.qr import qr_svg
from tournaments.models import Table, Tournament
from tournaments.permissions import for_organisers
from tournaments.reading.latest import board_of
from tournaments.reading.names import in_natural_order
from tournaments.reading.parts import Context
from tournaments.reading.stage_names import round_name, stage_of, stage_of_round


@for_organisers
@require_safe
def by_table(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    return render(request, "tournaments/desk/by_table.html", _paper(tournament, number))


@for_organisers
@require_safe
def by_name(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    paper = _paper(tournament, number)
    seated = {side.entrant: meeting for meeting in paper["meetings"] for side in meeting.sides}
    rows = [(entrant, seated.get(entrant)) for entrant in in_natural_order([*seated, *paper["byes"]])]
    return render(request, "tournaments/desk/by_name.html", paper | {"rows": rows})


@for_organisers
@require_safe
def slips(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    if tournament.online:
        raise Http404
    paper = _paper(tournament, number)
    no_codes = is_only_for_this_machine(link_to_share(request, "/"))
    tables = Table.objects.filter(round__tournament=tournament, round__number=number)
    keys = () if no_codes else tables.values_list("pk", "key")
    codes = {pk: _code(request, tournament, key) for pk, key in keys}
    rows = [(meeting, codes.get(meeting.table_id)) for meeting in paper["meetings"]]
    return render(request, "tournaments/desk/slips.html", paper | {"rows": rows, "no_codes": no_codes})


@for_organisers
@require_safe
def calendar(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.over_weeks:
        raise Http404
    board = board_of(tournament, at_once=True)
    matchdays = [
        (round_name(board, each), board.dates_of(each.number), board.meetings(each), board.byes(each))
        for each in board.event.rounds
    ]
    return render(
        request, "tournaments/desk/league/calendar.html", {"tournament": tournament, "matchdays": matchdays}
    )


def _paper(tournament: Tournament, number: int) -> Context:
    board = board_of(tournament, at_once=True)
    if not 1 <= number <= len(board.event.rounds):
        raise Http404
    round_ = board.event.rounds[number - 1]
    stage = stage_of_round(board, round_)
    return {
        "tournament": tournament,
        "board": board,
        "round": round_,
        "stage": stage,
        "stages_differ": any(stage_of(board, table.slot) != stage for table in round_.tables),
        "meetings": board.meetings(round_),
        "byes": in_natural_order(board.byes(round_)),
        "cut_off": board.reckoning.was_cut_off(round_),
    }


def _code(request: HttpRequest, tournament: Tournament, key: str) -> str:
    link = link_to_share(request, reverse("tournaments:report", args=[key], query={"of": tournament.pk}))
    return qr_svg(link, label=_("QR code for sending this table's result"))
