"""What a chat shows under a link to an event or a season. Of a draft or a private one it shows nothing."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.site.previews import LinkPreview
from common.previews.drawing import MAX_ROWS, Picture, ScoreRow
from tournaments.formats.snapshot import Standing
from tournaments.models import Season, Tournament
from tournaments.reading.board import Board
from tournaments.reading.stage_names import round_name
from tournaments.reading.standings import figure
from tournaments.roster.table import SeasonTable
from tournaments.sharing.words import kind_of, start_of

#: And whoever shares one of these places.
LEADERS = 3


def is_public(tournament: Tournament) -> bool:
    return not tournament.private and tournament.status != Tournament.Status.DRAFT


def event_link(tournament: Tournament) -> LinkPreview:
    """It takes no query, since each of the event's pages has it."""
    if not is_public(tournament):
        return LinkPreview(path=tournament.get_absolute_url())
    is_ahead = tournament.status == Tournament.Status.OPEN
    when = start_of(tournament) if is_ahead else tournament.get_status_display()
    return LinkPreview(
        path=tournament.get_absolute_url(),
        title=tournament.name,
        description=" · ".join(filter(None, (kind_of(tournament), when, tournament.venue))),
        picture=reverse("tournaments:preview", args=[tournament.pk]),
        version=str(tournament.revision),
    )


def event_picture(board: Board) -> Picture:
    tournament = board.tournament
    rows: tuple[ScoreRow, ...] = ()
    if tournament.status == Tournament.Status.CANCELLED:
        notes = [gettext("This tournament was cancelled.")]
    elif tournament.status == Tournament.Status.FINISHED:
        rows = _rows(board, [each for each in board.reckoning.standings if each.on_podium])
        notes = [gettext("Final standings") if rows else tournament.get_status_display()]
    elif board.current:
        rows = _rows(board, _leaders(board))
        notes = [f"{tournament.get_status_display()} · {round_name(board, board.current)}"]
    else:
        notes = [start_of(tournament), tournament.venue]
    return Picture(heading=kind_of(tournament), title=tournament.name, rows=rows, notes=tuple(notes))


def _leaders(board: Board) -> Sequence[Standing]:
    """Nobody leads a bracket, or before the first result."""
    reckoning = board.reckoning
    if reckoning.brackets or reckoning.groups:
        return []
    has_results = any(table.places for each in board.event.rounds for table in each.tables)
    return [each for each in reckoning.standings if has_results and each.place <= LEADERS]


def _rows(board: Board, standings: Sequence[Standing]) -> tuple[ScoreRow, ...]:
    by_points = not board.reckoning.brackets
    return tuple(
        ScoreRow(
            each.place, str(board.entrants[each.entrant]), figure(each.points.value) if by_points else ""
        )
        for each in standings[:MAX_ROWS]
    )


def season_link(season: Season) -> LinkPreview:
    if season.private:
        return LinkPreview(path=season.get_absolute_url())
    return LinkPreview(
        path=season.get_absolute_url(),
        title=season.name,
        description=_state_of(season),
        picture=reverse("tournaments:season_preview", args=[season.pk]),
        version=f"{timezone.now():%y%m%d%H}",  # a season has no revision
    )


def season_picture(table: SeasonTable) -> Picture:
    leaders = [row for row in table.rows[:MAX_ROWS] if row.place <= LEADERS]
    return Picture(
        heading=_state_of(table.season),
        title=table.season.name,
        rows=tuple(ScoreRow(row.place, str(row.person), str(row.points)) for row in leaders),
        notes=(events_counted(table),) if table.events else (),
    )


def events_counted(table: SeasonTable) -> str:
    count = len(table.events)
    return ngettext("After %(count)s tournament", "After %(count)s tournaments", count) % {"count": count}


def _state_of(season: Season) -> str:
    return gettext("Season ended") if season.finished_at else gettext("Season under way")
