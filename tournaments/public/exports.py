"""A tournament to take away: two sheets, and the JSON export."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext, pgettext
from django.views.decorators.http import require_safe

from games.web.history import sheets
from tournaments.engine.export import export_of
from tournaments.engine.sides import Side
from tournaments.formats.snapshot import Format
from tournaments.formats.standings.tally import tally_of
from tournaments.models import Tournament
from tournaments.permissions import visible_or_404
from tournaments.public.figures import COUNTS, KINDS, MEASURES, counts_of, measures_of
from tournaments.reading.board import Board, Meeting
from tournaments.reading.latest import board_of
from tournaments.reading.listed import Listed
from tournaments.reading.stage_names import stage_of
from tournaments.reading.standings import StandingRow, after_the_groups, counts_shown, row_of, rows_of

Cells = list[sheets.Cell]

_KNOCKOUT_COUNTS = ("played", "won", "lost")


@require_safe
def whole(request: HttpRequest, tournament_id: str) -> HttpResponse:
    board = _board(request, tournament_id)
    export = export_of(board.tournament, board.reckoning)
    return _as_file(
        JsonResponse(export, json_dumps_params={"ensure_ascii": False}), board.tournament, ".json"
    )


@require_safe
def standings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    board = _board(request, tournament_id)
    rows = [_standing(board, row) for row in rows_of(board, board.reckoning.standings)]
    text = sheets.heading(_titles(board)) + sheets.lines(rows)
    return _sheet(board.tournament, gettext("Standings"), text)


@require_safe
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    board = _board(request, tournament_id)
    titles = [gettext("Round"), gettext("Table"), gettext("Name"), gettext("Opponents"), gettext("Place")]
    titles += [pgettext("of one side", "Score"), gettext("Note"), gettext("Stage"), _status_title()]
    titles += _league_titles(board)
    return _sheet(
        board.tournament, gettext("Results"), sheets.heading(titles) + sheets.lines(_results(board))
    )


def _board(request: HttpRequest, tournament_id: str) -> Board:
    return board_of(visible_or_404(request, tournament_id), at_once=True)


def _status_title() -> str:
    return pgettext("of an entrant", "Status")


def _titles(board: Board) -> list[str]:
    titles = [gettext("Place"), gettext("Name"), gettext("Club"), gettext("Seed"), _status_title()]
    if board.event.plan.format == Format.LIVES:
        titles.append(gettext("Lives left"))
    if board.event.plan.table_size > 2:
        titles.append(gettext("Places at the tables"))
    if board.reckoning.is_at_play_off:
        titles.append(gettext("Place in the league"))
    if board.tournament.over_weeks:
        titles.append(gettext("Matches in hand"))
    groups = list(board.reckoning.groups.values())
    measures = [*counts_of(board), *measures_of(groups[0] if groups else board.reckoning.standings)]
    if not groups:
        return titles + [str(measure.title) for measure in measures]
    group, knockout = gettext("Group"), gettext("Knockout stage")
    in_group = [gettext("Place"), *(measure.title for measure in measures)]
    after = [*(COUNTS[name].title for name in _KNOCKOUT_COUNTS), MEASURES["score_difference"].title]
    return [
        *titles,
        group,
        *(f"{group}: {title}" for title in in_group),
        *(f"{knockout}: {title}" for title in after),
    ]


def _standing(board: Board, row: StandingRow) -> Cells:
    entrant = row.entrant
    cells: Cells = [row.standing.place, str(entrant), entrant.club, entrant.seed, row.note]
    if board.event.plan.format == Format.LIVES:
        cells.append(sum(row.lives))
    if board.event.plan.table_size > 2:
        cells.append(" ".join(gettext("No. %(place)s") % {"place": place} for place in row.places))
    if board.reckoning.is_at_play_off:
        cells.append(next(each.place for each in board.reckoning.league_table if each.entrant == entrant.pk))
    if board.tournament.over_weeks:
        cells.append(row.in_hand)
    if not board.reckoning.groups:
        return cells + _figures(board, row)
    group, in_group = board.reckoning.in_group[entrant.pk]
    return [*cells, group, in_group.place, *_figures(board, row_of(board, in_group)), *_knockout(board, row)]


def _figures(board: Board, row: StandingRow) -> Cells:
    return [*row.tally.only(counts_shown(board)), *(_plain(value) for _name, value in row.values)]


def _knockout(board: Board, row: StandingRow) -> Cells:
    """Blank for whoever has had no match in it."""
    played = after_the_groups(board, row)
    figures = [*tally_of(played).only(_KNOCKOUT_COUNTS), _plain(sum(each.difference for each in played))]
    return [figure if played else None for figure in figures]


def _results(board: Board) -> Iterator[Cells]:
    """A row for each entrant in each round, which suits a table of any size."""
    names = {pk: str(entrant) for pk, entrant in board.entrants.items()}
    marks = {pk: entrant.mark for pk, entrant in board.entrants.items()}
    blanks = [None] * len(_league_titles(board))
    for round_ in board.event.rounds:
        for meeting in board.meetings(round_):
            stage = stage_of(board, meeting.slot)
            for side in meeting.sides:
                pk = side.entrant.pk
                others = ", ".join(names[each.entrant.pk] for each in meeting.sides if each is not side)
                result: Cells = [side.place, side.score, _note(meeting, side), stage, marks[pk]]
                yield [
                    round_.number,
                    meeting.number,
                    names[pk],
                    others,
                    *result,
                    *_in_league(board, meeting, side),
                ]
        note = gettext("Not played") if board.reckoning.was_cut_off(round_) else gettext("Bye")
        for pk in round_.byes:
            yield [round_.number, None, names[pk], None, None, None, note, None, marks[pk], *blanks]


def _league_titles(board: Board) -> list[str]:
    titles = [gettext("Home or away")] if board.reckoning.league else []
    dates = [pgettext("of a matchday", "Date"), pgettext("of a match", "Deadline")]
    return titles + dates if board.tournament.over_weeks else titles


def _in_league(board: Board, meeting: Meeting, side: Side[Listed]) -> Cells:
    if not board.reckoning.league:
        return []
    where = pgettext("in a league", "Home") if side is meeting.sides[0] else pgettext("in a league", "Away")
    if not board.tournament.over_weeks:
        return [where]
    return [where, meeting.agreed_at or board.dates_of(meeting.round).starts_at, board.deadline_of(meeting)]


def _note(meeting: Meeting, side: Side[Listed]) -> str:
    notes = [side.absent and KINDS["absent"], meeting.void and KINDS["void"], meeting.overruled]
    return ". ".join(str(note) for note in notes if note)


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
