"""This process's latest board of each tournament, and when another takes its place."""

import threading
from collections import OrderedDict

from tournaments.engine.changes import terms_and_state
from tournaments.models import Tournament
from tournaments.reading.board import Board
from tournaments.reading.budget import MAX_LAG_SECONDS

#: Some things that a board shows change with no new revision, such as a block between two players.
MAX_AGE_SECONDS = 60
#: For all the boards' sizes together. A unit takes about a kilobyte.
MAX_SIZE = 40_000

_boards: OrderedDict[str, Board] = OrderedDict()
_lock = threading.Lock()


def board_of(tournament: Tournament, *, at_once: bool = False) -> Board:
    """Unless it is wanted `at_once`, its results and entries may be some seconds behind.

    That is while its budget is spent, or another thread is reading the next board.
    """
    board = _kept_for(tournament)
    if _is_current(board, tournament):
        return board
    may_lag, replacing = not at_once and _may_lag(board, tournament), board.replacing
    if (may_lag and board.budget.is_spent) or not replacing.acquire(blocking=not may_lag):
        return board
    try:
        board = _kept_for(tournament)  # which may have been replaced meanwhile
        return board if _is_current(board, tournament) else _replace(board, tournament)
    finally:
        replacing.release()


def last_board_of(tournament_id: str) -> Board:
    """Without asking whether it still stands."""
    return _boards.get(tournament_id) or board_of(Tournament.objects.get(pk=tournament_id))


def _kept_for(tournament: Tournament) -> Board:
    with _lock:
        if tournament.pk not in _boards:
            _keep(Board(tournament))
        _boards.move_to_end(tournament.pk)
        return _boards[tournament.pk]


def _is_current(board: Board, now: Tournament) -> bool:
    read = board.tournament
    same = read.revision == now.revision and terms_and_state(read) == terms_and_state(now)
    return (same or read.revision > now.revision) and board.age < MAX_AGE_SECONDS


def _may_lag(board: Board, now: Tournament) -> bool:
    """Not a draft, since its board says who may see it. Nor one that nobody has been following."""
    if now.status == Tournament.Status.DRAFT or board.age > MAX_AGE_SECONDS + MAX_LAG_SECONDS:
        return False
    return terms_and_state(board.tournament) == terms_and_state(now)


def _replace(old: Board, tournament: Tournament) -> Board:
    board = Board(tournament, after=old)
    with board.budget.charging():
        board.read_like(old)
    with _lock:
        _keep(board)
    return board


def _keep(board: Board) -> None:
    _boards[board.tournament.pk] = board
    _boards.move_to_end(board.tournament.pk)
    size = sum(each.size for each in _boards.values())
    while size > MAX_SIZE and len(_boards) > 1:
        size -= _boards.popitem(last=False)[1].size
