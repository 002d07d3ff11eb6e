"""A tournament to take away: two sheets, and the JSON export."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext, pgettext
from django.views.decorators.http import require_safe

from games.web.history import sheets
from tournaments.engine.export import export_of
from tournaments.models import Tournament
from tournaments.permissions import visible_or_404
from tournaments.public.figures import measures_of, rows_of
from tournaments.reading.board import Board


@require_safe
def whole(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    response = JsonResponse(export_of(tournament), json_dumps_params={"ensure_ascii": False})
    return _as_file(response, tournament, ".json")


@require_safe
def standings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    board = Board(visible_or_404(request, tournament_id))
    everyone = board.reckoning.standings
    titles = [gettext("Place"), gettext("Name"), gettext("Club"), gettext("Seed")]
    titles += [str(measure.title) for measure in measures_of(everyone)]
    rows: list[list[sheets.Cell]] = [
        [
            row.standing.place,
            str(row.entrant),
            row.entrant.club,
            row.entrant.seed,
            *(_plain(figure.value) for figure in row.figures.values()),
        ]
        for row in rows_of(board, everyone)
    ]
    return _sheet(board.tournament, gettext("Standings"), sheets.heading(titles) + sheets.lines(rows))


@require_safe
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    board = Board(visible_or_404(request, tournament_id))
    titles = [gettext("Round"), gettext("Table"), gettext("Name"), gettext("Opponents")]
    titles += [gettext("Place"), pgettext("of one side", "Score"), gettext("Note")]
    return _sheet(
        board.tournament, gettext("Results"), sheets.heading(titles) + sheets.lines(_results(board))
    )


def _results(board: Board) -> Iterator[list[sheets.Cell]]:
    """A row for each entrant in each round, which suits a table of any size."""
    names = {pk: str(entrant) for pk, entrant in board.entrants.items()}
    for round_ in board.event.rounds:
        for meeting in board.meetings(round_):
            for side in meeting.sides:
                others = ", ".join(names[each.entrant.pk] for each in meeting.sides if each is not side)
                note = gettext("Did not come") if side.absent else ""
                yield [
                    round_.number,
                    meeting.number,
                    names[side.entrant.pk],
                    others,
                    side.place,
                    side.score,
                    note,
                ]
        for entrant in round_.byes:
            yield [round_.number, None, names[entrant], None, None, None, gettext("Bye")]


def _plain(value: float) -> float:
    return int(value) if value == int(value) else round(value, 4)


def _sheet(tournament: Tournament, title: str, text: str) -> HttpResponse:
    return _as_file(
        HttpResponse(text, content_type=sheets.CONTENT_TYPE), tournament, f"-{slugify(title)}.csv"
    )


def _as_file(response: HttpResponse, tournament: Tournament, ending: str) -> HttpResponse:
    name = (slugify(tournament.name) or tournament.pk) + ending
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
