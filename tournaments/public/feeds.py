"""What everybody sees alike on a tournament's pages."""

from string import digits

from django.core.paginator import Paginator
from django.db.models import F

from games.matches.output.describe import describe_options
from tournaments.engine.log import wording
from tournaments.formats.snapshot import Round
from tournaments.models import Tournament
from tournaments.public import crosstable as crosstables
from tournaments.public.drawing import drawings
from tournaments.public.figures import counts_of, measures_of
from tournaments.public.screen import slides
from tournaments.public.terms import terms_of
from tournaments.reading.board import Board
from tournaments.reading.parts import NUMBER, Context, shared_part
from tournaments.reading.stage_names import captioned, stage_of_round
from tournaments.reading.standings import StandingRow, counts_shown, play_off_places, rows_of

ROWS_A_PAGE = 100
GROUPS_A_PAGE = 16
#: How much of the round and of the standings the overview shows.
TABLES_AT_A_GLANCE = 6
LEADERS = 5


@shared_part("heading", "public/heading", args=r"[a-z]{1,12}", readers="by role")
def heading(board: Board, tab: str) -> Context:
    return {"tab": tab}


@shared_part("glance", "public/glance")
def glance(board: Board) -> Context:
    if not board.current:
        return {}
    tables, standings = board.current.tables, board.reckoning.standings
    first = sorted(range(len(tables)), key=lambda index: bool(tables[index].places))[:TABLES_AT_A_GLANCE]
    meetings = [board.meeting(board.current.number, index) for index in first]
    return (
        _progress(board.current)
        | _matchday(board, board.current)
        | _counts(board)
        | {
            "meetings": captioned(board, board.current, meetings),
            "leaders": [] if board.reckoning.brackets else rows_of(board, standings[:LEADERS]),
            "measures": measures_of(standings)[:1],
        }
    )


@shared_part("podium", "public/podium")
def podium(board: Board) -> Context:
    return {"podium": _podium(board)}


@shared_part("announcements", "public/announcements")
def announcements(board: Board) -> Context:
    return {}


@shared_part("terms", "public/terms")
def terms(board: Board) -> Context:
    tournament = board.tournament
    return {"terms": terms_of(tournament), "options": describe_options(tournament.game, tournament.options)}


@shared_part("round", "public/round", args=NUMBER)
def round_(board: Board, number: str) -> Context:
    shown = board.round(int(number))
    if not shown:
        return {}
    meetings = captioned(board, shown, board.meetings(shown))
    return _progress(shown) | {"meetings": meetings, "byes": board.byes(shown)} | _matchday(board, shown)


@shared_part("standings", "public/standings", args=NUMBER)
def standings(board: Board, number: str) -> Context:
    everyone = board.reckoning.league_table
    groups = list(board.reckoning.groups.items())
    page = Paginator(everyone, ROWS_A_PAGE).get_page(number)
    over = board.tournament.status == Tournament.Status.FINISHED
    return _counts(board) | {
        "page": page,
        "play_off": play_off_places(board) if page.number == 1 else [],
        "rows": rows_of(board, list(page)) if over or not groups else [],
        "groups": [(name, rows_of(board, group)) for name, group in groups if page.number == 1],
        "measures": measures_of(groups[0][1] if groups else everyone),
    }


@shared_part("bracket", "public/bracket", args=f"[a-z-]{{1,12}}({NUMBER})?")
def bracket(board: Board, start: str) -> Context:
    """`start` may name a part and the index of its first column to draw, as "losers2" does."""
    part = start.rstrip(digits)
    return {"drawings": drawings(board, {part: start.removeprefix(part)})}


@shared_part("crosstable", "public/crosstable", args=NUMBER)
def crosstable(board: Board, number: str) -> Context:
    everyone = board.reckoning.league_table
    if not everyone:
        return {}
    if board.reckoning.groups:
        groups = Paginator(list(board.reckoning.groups.items()), GROUPS_A_PAGE).get_page(number)
        return {"page": groups, "tables": [crosstables.square(board, group, name) for name, group in groups]}
    if crosstables.is_square(board):
        return {"tables": [crosstables.square(board, everyone)]}
    page = Paginator(everyone, ROWS_A_PAGE).get_page(number)
    return {"page": page, "tables": [crosstables.round_by_round(board, list(page))]}


@shared_part("log", "public/log", args=NUMBER, readers="by role")
def log(board: Board, number: str) -> Context:
    entries = board.tournament.log.select_related("actor", "undoes").annotate(journalled=F("journal__pk"))
    page = Paginator(entries, ROWS_A_PAGE).get_page(number)
    return {"page": page, "entries": [(entry, wording(entry, board.entrants)) for entry in page]}


@shared_part("screen", "public/screen")
def screen(board: Board) -> Context:
    progress = _progress(board.current) if board.current else {}
    return progress | slides(board) | {"podium": _podium(board)}


def _counts(board: Board) -> Context:
    return {"counts": counts_of(board), "counted": counts_shown(board)}


def _progress(round_: Round) -> Context:
    return {"round": round_, "decided": _decided(round_)}


def _decided(round_: Round) -> int:
    return sum(bool(table.places) for table in round_.tables)


def _matchday(board: Board, round_: Round) -> Context:
    if not board.tournament.over_weeks:
        return {}
    return {
        "dates": board.dates_of(round_.number),
        "byes": [] if stage_of_round(board, round_) else board.byes(round_),
        "calendar": [(each, board.dates_of(each.number), _decided(each)) for each in board.event.rounds],
    }


def _podium(board: Board) -> list[tuple[int, list[StandingRow]]]:
    if board.tournament.status != Tournament.Status.FINISHED:
        return []
    rows = rows_of(board, [each for each in board.reckoning.standings if each.on_podium])
    places = sorted({row.standing.place for row in rows})
    return [(place, [row for row in rows if row.standing.place == place]) for place in places]
