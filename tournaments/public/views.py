"""What anyone with a tournament's address can read. Each page is a shell around feeds."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from common.links import is_only_for_this_machine, link_to_share
from common.qr import qr_svg
from tournaments.entry import places, registration
from tournaments.entry.views.entering import key_held
from tournaments.formats.bracket import Part
from tournaments.models import Member
from tournaments.permissions import visible_or_404
from tournaments.public.figures import workings_of
from tournaments.reading.board import Board
from tournaments.reading.parts import NUMBER, Context, drawing_page, number_in
from tournaments.reading.situation import situation_on
from tournaments.reading.standings import row_of

#: A longer list has a box in which to find a name.
SHORT_LIST = 16


@require_safe
@never_cache
def overview(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    invited = tournament.private and registration.is_invited(
        tournament, None, key_held(request, tournament.pk)
    )
    has_account = isinstance(request.user, User) and not request.user.is_guest
    with drawing_page(request, tournament) as board:
        context = _shell(request, board) | {
            "who": "account" if has_account else "visitor",
            "key": tournament.invitation if invited else "none",
            "sharing": _sharing(request, board),
        }
        return render(request, "tournaments/public/shells/overview.html", context)


@require_safe
@never_cache
def page(request: HttpRequest, tournament_id: str, part: str, number: int | None = None) -> HttpResponse:
    """A page of one `part`. Only a round has its `number` in the path."""
    with drawing_page(request, visible_or_404(request, tournament_id)) as board:
        if number is not None and not 1 <= number <= len(board.event.rounds):
            raise Http404
        findable = part in ("round", "standings") and len(board.field) > SHORT_LIST
        which = number or 0 if part == "round" else _asked_for(request, part)
        context = _shell(request, board) | {"part": part, "which": which, "findable": findable}
        return render(request, "tournaments/public/shells/part.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    link = link_to_share(request, tournament.get_absolute_url())
    qr = "" if is_only_for_this_machine(link) else qr_svg(link, label=gettext("QR code of the link"))
    context = {"tournament": tournament, "qr": qr}
    with drawing_page(request, tournament):
        return render(request, "tournaments/public/shells/screen.html", context)


@require_safe
@never_cache
def working(request: HttpRequest, tournament_id: str, entrant_id: int) -> HttpResponse:
    """One `figure` of an entrant's, or else their results and every figure. A `sheet` comes bare."""
    with drawing_page(request, visible_or_404(request, tournament_id)) as board:
        context = _working(board, entrant_id, request.GET.get("figure", ""))
        template = "parts/working" if "sheet" in request.GET else "working"
        return render(request, f"tournaments/public/{template}.html", context)


def _working(board: Board, entrant_id: int, figure: str) -> Context:
    if (standing := board.reckoning.standing_of.get(entrant_id)) is None:
        raise Http404
    group, figures = board.reckoning.in_group.get(entrant_id, ("", standing))
    row = row_of(board, figures)
    workings = workings_of(board, row)
    context: Context = {"tournament": board.tournament, "board": board, "row": row, "group": group}
    if chosen := workings.get(figure):
        return context | {"workings": [chosen]}
    return context | {
        "workings": workings.values(),
        "meetings": board.meetings_of(entrant_id),
        "members": Member.objects.filter(entrant=entrant_id).select_related("user"),
    }


def _shell(request: HttpRequest, board: Board) -> Context:
    tournament = board.tournament
    own = board.entrant_of.get(request.user.pk) if request.user.pk else None
    will_play = own and tournament.online and not situation_on(board, own).is_over
    return {"tournament": tournament, "own": own, "will_play": will_play}


def _asked_for(request: HttpRequest, part: str) -> str:
    """Where a bracket starts, or which page of a list."""
    if part == "bracket":
        starts = (
            each + request.GET[each] for each in Part if re.fullmatch(NUMBER, request.GET.get(each, ""))
        )
        return next(starts, "auto")
    return str(number_in(request, "page") or 1)


def _sharing(request: HttpRequest, board: Board) -> Context | None:
    """In no feed, since the link depends on the address that the viewer came by."""
    tournament = board.tournament
    if not places.takes_entries(tournament, lambda _: board.event):
        return None
    if tournament.private and request.user.pk not in board.organisers:
        return None
    invitation = reverse("tournaments:invitation", args=[tournament.pk, tournament.invitation])
    link = link_to_share(request, invitation if tournament.private else tournament.get_absolute_url())
    return {"link": link, "qr": qr_svg(link, label=gettext("QR code of the link"))}
