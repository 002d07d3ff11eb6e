"""What anyone with a tournament's address can read."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.qr import qr_svg
from games.matches.output.describe import describe_options
from tournaments.engine.log import wording
from tournaments.formats.snapshot import Round
from tournaments.models import Tournament
from tournaments.permissions import visible_or_404
from tournaments.public import crosstable as crosstables
from tournaments.public.board import Board
from tournaments.public.drawing import drawings
from tournaments.public.figures import StandingRow, measures_of, rows_of, workings_of
from tournaments.public.live import Context, live_page
from tournaments.public.terms import terms_of

ROWS_A_PAGE = 100
GROUPS_A_PAGE = 16
#: How much of the round and of the standings the overview shows.
TABLES_AT_A_GLANCE = 6
LEADERS = 5


@live_page("overview")
def overview(request: HttpRequest, board: Board) -> Context:
    tournament = board.tournament
    context: Context = {
        "terms": terms_of(tournament),
        "options": describe_options(tournament.game, tournament.options),
    }
    if not board.current:
        return context
    context |= _round(board, board.current)
    rows = rows_of(board, board.reckoning.standings)
    return context | {
        "glance": sorted(context["meetings"], key=lambda meeting: meeting.decided)[:TABLES_AT_A_GLANCE],
        "leaders": [] if board.reckoning.brackets else rows[:LEADERS],
        "measures": measures_of(board.reckoning.standings)[:1],
        "podium": _podium(board),
        "own_row": next((row for row in rows if row.entrant == board.own), None),
        "own_meetings": board.meetings(board.current, of=board.own.pk) if board.own else [],
    }


@live_page("round")
def round_page(request: HttpRequest, board: Board, number: int | None = None) -> Context:
    if number is None:
        return _round(board, board.current) if board.current else {}
    if not 1 <= number <= len(board.event.rounds):
        raise Http404
    return _round(board, board.event.rounds[number - 1])


@live_page("standings")
def standings(request: HttpRequest, board: Board) -> Context:
    everyone = board.reckoning.standings
    groups = list(board.reckoning.groups.items())
    page = Paginator(everyone, ROWS_A_PAGE).get_page(request.GET.get("page"))
    over = board.tournament.status == Tournament.Status.FINISHED
    return {
        "page": page,
        "rows": rows_of(board, list(page)) if over or not groups else [],
        "groups": [(name, rows_of(board, group)) for name, group in groups if page.number == 1],
        "measures": measures_of(groups[0][1] if groups else everyone),
    }


@live_page("bracket")
def bracket(request: HttpRequest, board: Board) -> Context:
    return {"drawings": drawings(board, request.GET)}


@live_page("crosstable")
def crosstable(request: HttpRequest, board: Board) -> Context:
    everyone, number = board.reckoning.standings, request.GET.get("page")
    if not everyone:
        return {}
    if board.reckoning.groups:
        groups = Paginator(list(board.reckoning.groups.items()), GROUPS_A_PAGE).get_page(number)
        return {"page": groups, "tables": [crosstables.square(board, group, name) for name, group in groups]}
    if crosstables.is_square(board):
        return {"tables": [crosstables.square(board, everyone)]}
    page = Paginator(everyone, ROWS_A_PAGE).get_page(number)
    return {"page": page, "tables": [crosstables.round_by_round(board, list(page))]}


@live_page("log")
def log(request: HttpRequest, board: Board) -> Context:
    entries = board.tournament.log.select_related("actor")
    page = Paginator(entries, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "entries": [(entry, wording(entry, board.entrants)) for entry in page]}


@live_page("screen", shell="screen")
def screen(request: HttpRequest, board: Board) -> Context:
    link = request.build_absolute_uri(board.tournament.get_absolute_url())
    context: Context = {"qr": qr_svg(link, label=gettext("Follow it on your phone"))}
    if not board.current:
        return context
    groups = board.reckoning.groups
    at_groups = groups and not any(
        box.table for each in board.reckoning.brackets for box in each.columns[0].boxes
    )
    lists = groups if at_groups else {"": board.reckoning.standings}
    return (
        context
        | _round(board, board.current)
        | {"lists": [(name, rows_of(board, each)) for name, each in lists.items()], "podium": _podium(board)}
    )


@require_safe
@never_cache
def working(request: HttpRequest, tournament_id: str, entrant_id: int) -> HttpResponse:
    """One `figure` of an entrant's, or else their results and every figure. A `sheet` comes bare."""
    board = Board(visible_or_404(request, tournament_id))
    lists = board.reckoning.groups.values() or [board.reckoning.standings]
    found = [standing for each in lists for standing in each if standing.entrant == entrant_id]
    if not found:
        raise Http404
    (row,) = rows_of(board, found)
    workings = workings_of(board, row)
    context: Context = {"tournament": board.tournament, "row": row}
    if chosen := workings.get(request.GET.get("figure", "")):
        context["workings"] = [chosen]
    else:
        context["workings"] = workings.values()
        context["meetings"] = [
            meeting for round_ in board.event.rounds for meeting in board.meetings(round_, of=entrant_id)
        ]
    template = "parts/working" if "sheet" in request.GET else "working"
    return render(request, f"tournaments/public/{template}.html", context)


def _round(board: Board, round_: Round) -> Context:
    meetings = board.meetings(round_)
    return {
        "round": round_,
        "meetings": meetings,
        "decided": sum(meeting.decided for meeting in meetings),
        "byes": board.byes(round_),
    }


def _podium(board: Board) -> list[tuple[int, list[StandingRow]]]:
    if board.tournament.status != Tournament.Status.FINISHED:
        return []
    rows = rows_of(board, [each for each in board.reckoning.standings if each.place <= 3])
    places = sorted({row.standing.place for row in rows})
    return [(place, [row for row in rows if row.standing.place == place]) for place in places]
