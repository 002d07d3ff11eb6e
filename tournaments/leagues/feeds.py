"""The parts of an entrant's pages that keep themselves up to date, for as long as their link works."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from common.feeds import Feed, Reader, draw
from tournaments.engine.changes import TOPIC
from tournaments.engine.league.playing import leaves_slow_unrated
from tournaments.leagues.access import NO_KEY, Speaker, working_links
from tournaments.leagues.own_matches import OwnMatch, match_at, matches_of, next_of
from tournaments.models import Tournament
from tournaments.reading.board import Board
from tournaments.reading.latest import board_of, last_board_of
from tournaments.reading.parts import PACE_SECONDS
from tournaments.reading.situation import Situation, situation_on

#: The league's id, and a link's key or `NO_KEY`.
_SPEAKER = r"[\w-]{1,16}:\w{1,16}"


class Calendar(NamedTuple):
    speaker: Speaker
    matches: tuple[OwnMatch, ...]
    next: OwnMatch | None
    situation: Situation
    starts_at: datetime
    #: Their ids. A personal link gets no notifications, so its page shows them.
    announcements: tuple[int, ...]


class OneMatch(NamedTuple):
    speaker: Speaker
    match: OwnMatch
    status: str
    slow_days: int
    slow_is_unrated: bool


def _speakers(readers: Collection[Reader]) -> Iterator[tuple[Reader, Board, Speaker]]:
    """Those of the readers who speak for an entrant. Links are asked of the database every time."""
    leagues = Tournament.objects.filter(pk__in={reader.args[0] for reader in readers}, over_weeks=True)
    boards = {each.pk: board_of(each, at_once=True) for each in leagues}
    keys = {reader.args[1] for reader in readers} - {NO_KEY}
    linked = dict(working_links().filter(key__in=keys).values_list("key", "entrant"))
    for reader in readers:
        tournament_id, key, *_ = reader.args
        if board := boards.get(tournament_id):
            own = board.entrant_of.get(reader.user_id)
            entrant_id = (own and own.pk) if key == NO_KEY else linked.get(key)
            if entrant_id and entrant_id in board.entrants:
                yield reader, board, Speaker.of(board, entrant_id, key, reader.user_id)


def _calendar(board: Board, speaker: Speaker) -> Calendar:
    league, matches = board.tournament, matches_of(board, speaker.entrant_id)
    situation = situation_on(board, board.entrants[speaker.entrant_id])
    posted = tuple(each.pk for each in board.announcements)
    return Calendar(speaker, matches, next_of(matches), situation, league.starts_at, posted)


def _read_calendars(readers: Collection[Reader]) -> dict[Reader, Calendar]:
    return {reader: _calendar(board, speaker) for reader, board, speaker in _speakers(readers)}


def _read_next(readers: Collection[Reader]) -> dict[Reader, Calendar | None]:
    """The overview is anybody's, so nobody is left out."""
    calendars = _read_calendars(readers)
    return {reader: calendars.get(reader) for reader in readers}


def _read_matches(readers: Collection[Reader]) -> dict[Reader, OneMatch]:
    return {
        reader: OneMatch(speaker, match, league.status, league.slow_days, leaves_slow_unrated(league))
        for reader, board, speaker in _speakers(readers)
        if (match := match_at(board, speaker.entrant_id, int(reader.args[2])))
        for league in [board.tournament]
    }


def _draw(part: str, state: Calendar | OneMatch | None) -> str:
    if state is None:
        return ""
    board = last_board_of(state.speaker.tournament_id)
    return draw(f"tournaments/leagues/parts/{part}.html", state._asdict() | {"board": board})


NEXT = Feed(
    "next-fixture",
    read=_read_next,
    render=lambda state: _draw("next", state),
    args=rf"[\w-]{{1,16}}:{NO_KEY}",
    topic=TOPIC,
    pace=PACE_SECONDS,
)
CALENDAR = Feed(
    "own-fixtures",
    read=_read_calendars,
    render=lambda state: _draw("own_matches", state),
    args=_SPEAKER,
    topic=TOPIC,
    pace=PACE_SECONDS,
)
MATCH = Feed(
    "fixture",
    read=_read_matches,
    render=lambda state: _draw("match", state),
    args=_SPEAKER + ":[0-9]{1,18}",
    topic=TOPIC,
    pace=PACE_SECONDS,
)
