"""What an attempt to move would do to a match. Nothing here touches the database or reads the time."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from common.refusals import Refusal
from common.types import Json
from games.matches.models import Match, Move, Pace, Seat
from games.matches.output import log
from games.matches.rule_errors import refusing_as
from games.matches.timing import deadlines
from games.rules.result import Reason
from games.rules.visibility import Event

TIMEOUTS_TO_LEAVE = 3
SLOW_TIMEOUTS_TO_LEAVE = 2


class Mover(Enum):
    PERSON = auto()
    #: For a bot, or for someone who left.
    SITE = auto()
    #: For a person whose time ran out.
    CLOCK = auto()
    #: For a person who has no choice, in a slow match. It leaves their run of timeouts as it is.
    RULES = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Attempt:
    """A move, not yet parsed, in answer to a version of a match."""

    match_id: str
    version: int
    move: object
    user_id: int | None = None
    by: Mover = Mover.PERSON
    #: Its sender's, for a refusal that is worded in another thread.
    language: str = field(default_factory=get_language)


class MadeMove(NamedTuple):
    """The columns of a `Move`, which itself would take longer to build than the move does to play."""

    match_id: str
    version: int
    seat: int
    move: Json
    auto: bool
    events: list[Json]
    made_at: datetime
    forced: bool

    def as_model(self) -> Move:
        return Move(**self._asdict())


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """All that one move does, for `store.commit` to write."""

    #: As the move leaves it, one revision on.
    match: Match
    move: MadeMove
    events: Sequence[Event]
    #: The mover's, if its reserve or its run of timeouts changed.
    seat: Seat | None
    #: Why the match ends with this move, if it does.
    ending: Reason | None


def decide(match: Match, attempt: Attempt, now: datetime) -> Change:
    """Raises the first of the protocol's refusals that applies. `match` itself is left as it is."""
    seat, move = admit(match, attempt)
    charged = _charge(match, seat, attempt.by, now)
    after = match.next_revision()
    after.seated = [charged if charged and each is seat else each for each in match.seated]
    absent = attempt.by in (Mover.SITE, Mover.CLOCK) and not seat.bot
    made, events = advance(after, move, now, auto=absent, forced=attempt.by is Mover.RULES)

    ending = None
    if after.seat_to_move is None:
        ending = Reason.TARGET
    elif attempt.by is Mover.CLOCK and after.is_deserted:
        ending = Reason.ABANDONED
    elif after.hand_version == after.version and after.has_had_its_last_hand:
        ending = Reason.TIME_LIMIT
    else:
        deadlines.start_turn(after, now)
    return Change(after, made, events, charged, ending)


def forced_attempt(match: Match) -> Attempt | None:
    """The move that a slow match makes at once for the person to move, if there is one."""
    if match.pace != Pace.SLOW or match.position is None or not match.awaited:
        return None
    move = match.position.forced_move()
    return Attempt(match.id, match.version, move, by=Mover.RULES) if move else None


def admit(match: Match, attempt: Attempt) -> tuple[Seat, Json]:
    """The seat to move and the parsed move, if it is this mover's turn."""
    with refusing_as("bad_message"):
        move = match.rules.parse_move(attempt.move)
    if attempt.version != match.version:
        raise Refusal("stale", _("The table has changed since that move was chosen."))
    seat = match.seat_to_move
    if seat is None or not _may_move_for(match, seat, attempt):
        raise Refusal("not_your_turn", _("It is not your turn."))
    return seat, move


def _may_move_for(match: Match, seat: Seat, attempt: Attempt) -> bool:
    if attempt.by is Mover.PERSON:
        return seat is match.seat_of(attempt.user_id) and seat.left != Seat.Left.RESIGNED
    return seat.played_by_site == (attempt.by is Mover.SITE)


def _charge(match: Match, seat: Seat, by: Mover, now: datetime) -> Seat | None:
    """A copy of the mover's seat with this turn's time accounted for, or None if that changes nothing."""
    if by is Mover.CLOCK:
        seat = copy(seat)
        seat.reserve_left = 0
        seat.timeouts += 1
        if seat.timeouts >= (TIMEOUTS_TO_LEAVE if match.is_live else SLOW_TIMEOUTS_TO_LEAVE):
            seat.leave(Seat.Left.TIMED_OUT, now)
        return seat
    if by is Mover.PERSON:
        countdown = match.countdown
        reserve_left = countdown.reserve_left(now) if countdown else 0
        if seat.timeouts or reserve_left != seat.reserve_left:
            seat = copy(seat)
            seat.reserve_left = reserve_left
            seat.come_back()
            return seat
    return None


def advance(
    match: Match, move: Json, now: datetime, *, auto: bool = False, forced: bool = False
) -> tuple[MadeMove, Sequence[Event]]:
    """Take this very match to its next position, and give the move's row and its events."""
    position = match.position
    assert position
    assert position.turn is not None
    with refusing_as("illegal_move"):
        step = position.play(move, match.shuffle)
    events = log.of_step(step, auto=auto, forced=forced)

    match.version += 1
    match.set_position(step.position)
    made = MadeMove(
        match_id=match.id,
        version=match.version,
        seat=position.turn,
        move=move,
        auto=auto,
        events=[event.dump() for event in events],
        made_at=now,
        forced=forced,
    )
    return made, events
