"""The parts of a tournament's pages, as feeds. Each one's first argument is the tournament's id."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.feeds import Feed, Reader, State, draw
from tournaments.engine.changes import TOPIC
from tournaments.models import Tournament
from tournaments.reading.board import Board
from tournaments.reading.budget import MAX_LAG_SECONDS
from tournaments.reading.latest import board_of, last_board_of

Context = dict[str, Any]

#: A feed's argument that is a page's or a round's number.
NUMBER = "[0-9]{1,3}"
#: Changes that come closer together than this are sent as one. Onlookers' phones pay for each.
ONLOOKERS_PACE_SECONDS = 2.0
PACE_SECONDS = 1.0
#: Marks a browser whose user has just changed something, and so must not be shown an earlier board.
ACTED_COOKIE = "acted"

_of_this_page: ContextVar[Board | None] = ContextVar("board", default=None)


class _Shared(NamedTuple):
    tournament_id: str
    serial: int
    organising: bool
    args: tuple[str, ...]


def number_in(request: HttpRequest, name: str) -> int:
    """From the query string, or 0."""
    number = request.GET.get(name, "")
    return int(number) if re.fullmatch(NUMBER, number) else 0


def having_acted(response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        ACTED_COOKIE,
        "yes",
        max_age=MAX_LAG_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@contextmanager
def drawing_page(request: HttpRequest, tournament: Tournament) -> Iterator[Board]:
    """Every part that is drawn meanwhile takes this board, and asks the database for no other."""
    board = board_of(tournament, at_once=ACTED_COOKIE in request.COOKIES)
    if board.tournament.revision < tournament.revision and request.user.pk in board.organisers:
        board = board_of(tournament, at_once=True)
    token = _of_this_page.set(board)
    try:
        yield board
    finally:
        _of_this_page.reset(token)


def shared_part(
    name: str, template: str, *, args: str = "", readers: Literal["alike", "by role", "organisers"] = "alike"
) -> Callable[[Callable[..., Context]], Feed[_Shared]]:
    """Makes a feed of a function from a board and `args` to a context. It is drawn once for each board.

    If its readers go "by role", it is drawn apart for those who are `organising`.
    """

    def states_of(board: Board, following: list[Reader]) -> dict[Reader, _Shared]:
        tournament = board.tournament
        if readers == "organisers":  # The board may be behind, and a dismissed co-organiser must get no more.
            following = [reader for reader in following if tournament.is_run_by(reader.user_id)]
        organisers = board.organisers if readers == "by role" else ()
        return {
            reader: _Shared(tournament.pk, board.serial, reader.user_id in organisers, reader.args[1:])
            for reader in following
        }

    def decorate(context_for: Callable[..., Context]) -> Feed[_Shared]:
        def render(state: _Shared) -> str:
            board = last_board_of(state.tournament_id)
            common = {"tournament": board.tournament, "board": board, "organising": state.organising}
            with board.budget.charging():
                return draw(f"tournaments/{template}.html", common | context_for(board, *state.args))

        return _feed(
            name, args, states_of, render, ONLOOKERS_PACE_SECONDS if readers == "alike" else PACE_SECONDS
        )

    return decorate


def personal_part(
    name: str, template: str, *, args: str = "", also: Callable[[Tournament], Hashable] = lambda _: None
) -> Callable[[Callable[..., Hashable]], Feed[Hashable]]:
    """Makes a feed of a function from a board, a user's id and `args` to the value that it shows as `own`.

    That runs for every reader of every board, so it asks only the board, and only a new value is drawn.
    It runs again when `also` gives another answer, which is for what changes with time alone.
    """

    def decorate(value_for: Callable[..., Hashable]) -> Feed[Hashable]:
        def states_of(board: Board, following: list[Reader]) -> dict[Reader, Hashable]:
            values = board.notes.setdefault((name, also(board.tournament)), {})
            for reader in following:
                if reader not in values:
                    values[reader] = value_for(board, reader.user_id, *reader.args[1:])
            return {reader: values[reader] for reader in following}

        return _feed(name, args, states_of, lambda own: draw(f"tournaments/{template}.html", {"own": own}))

    return decorate


def _feed(
    name: str,
    args: str,
    states_of: Callable[[Board, list[Reader]], dict[Reader, State]],
    render: Callable[[State], str],
    pace: float = PACE_SECONDS,
) -> Feed[State]:
    def read(readers: Collection[Reader]) -> dict[Reader, State]:
        by_tournament = defaultdict(list)
        for reader in readers:
            by_tournament[reader.args[0]].append(reader)
        states = {}
        for board in _boards_of(by_tournament.keys()):
            following = by_tournament[board.tournament.pk]
            with board.budget.charging():
                if board.tournament.status == Tournament.Status.DRAFT:
                    following = [reader for reader in following if reader.user_id in board.organisers]
                states.update(states_of(board, following))
        return states

    pattern = r"[\w-]{1,16}" + (f":{args}" if args else "")
    return Feed(name, read=read, render=render, args=pattern, topic=TOPIC, pace=pace)


def _boards_of(ids: Collection[str]) -> list[Board]:
    if (board := _of_this_page.get()) and list(ids) == [board.tournament.pk]:
        return [board]
    return [board_of(each) for each in Tournament.objects.filter(pk__in=ids)]
