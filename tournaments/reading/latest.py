"""This process's latest board of each tournament, and when another takes its place."""

import threading
import time
from collections import OrderedDict

from tournaments.engine.changes import terms_and_state
from tournaments.models import Tournament
from tournaments.reading.board import Board

#: Some things that a board shows change with no new revision, such as a block between two players.
MAX_AGE_SECONDS = 60
#: For all the boards' sizes together. A unit takes about a kilobyte.
MAX_SIZE = 40_000

_boards: OrderedDict[str, Board] = OrderedDict()
_lock = threading.Lock()


def board_of(tournament: Tournament, *, at_once: bool = False) -> Board:
    """While its budget is spent, results and entries may be some seconds behind, unless wanted `at_once`."""
    with _lock:
        board = _boards.get(tournament.pk)
        if board is None or not _will_do(board, tournament, at_once):
            board = _boards[tournament.pk] = Board(tournament, after=board)
            _make_room(keeping=tournament.pk)
        _boards.move_to_end(tournament.pk)
        return board


def last_board_of(tournament_id: str) -> Board:
    """Without asking whether it still stands."""
    return _boards.get(tournament_id) or board_of(Tournament.objects.get(pk=tournament_id))


def _will_do(board: Board, now: Tournament, at_once: bool) -> bool:
    read = board.tournament
    if time.monotonic() - board.made_at > MAX_AGE_SECONDS:
        return False
    if read.revision > now.revision:
        return True
    if terms_and_state(read) != terms_and_state(now):
        return False
    # Who may see a draft depends on its board.
    may_lag = not at_once and now.status != Tournament.Status.DRAFT and board.budget.is_spent
    return read.revision == now.revision or may_lag


def _make_room(*, keeping: str) -> None:
    size = sum(board.size for board in _boards.values())
    for tournament_id in list(_boards):
        if size > MAX_SIZE and tournament_id != keeping:
            size -= _boards.pop(tournament_id).size
