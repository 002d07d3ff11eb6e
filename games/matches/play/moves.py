"""Making a move. A person's, a bot's and a timeout's all go through `advance`."""

import logging
import random
from collections.abc import Sequence
from datetime import datetime

from django.core.cache import cache
from django.db import Error
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import Refusal
from common.types import Json
from games.bots.levels import automatic_player
from games.matches.models import Match, Move, Seat
from games.matches.play import log, store
from games.matches.play.bots import SECONDS_TO_THINK, ask_bot
from games.matches.play.changes import locked, save_and_publish, unless_deleted
from games.matches.play.finish import finish
from games.matches.rule_errors import refusing_as
from games.matches.timing import deadlines, downtime
from games.rules.game import Event
from games.rules.result import Reason

logger = logging.getLogger(__name__)


def apply_move(match: Match, move: Json, now: datetime, *, auto: bool = False) -> Sequence[Event]:
    """Play a parsed move for the seat whose turn it is in a locked match, which the caller then saves."""
    made, events = advance(match, move, now, auto=auto)
    made.save()
    if match.seat_to_move is None:
        finish(match, Reason.TARGET, now)
    else:
        deadlines.start_turn(match, now)
    return events


def advance(match: Match, move: Json, now: datetime, *, auto: bool = False) -> tuple[Move, Sequence[Event]]:
    """Take the match to its next position, in memory only."""
    seat = match.seat_to_move
    assert seat
    assert match.position
    with refusing_as("illegal_move"):
        step = match.position.play(move, match.shuffle)
    events = log.of_step(step, auto=auto)

    match.version += 1
    match.set_position(step.position)
    made = Move(
        match=match,
        version=match.version,
        seat=seat.number,
        move=move,
        auto=auto,
        events=[event.dump() for event in events],
        made_at=now,
    )
    return made, events


def make_move(*, match_id: str, user_id: int | None, version: int, move: object) -> None:
    """A person's move, in answer to a version of the match."""
    downtime.credit_outage()
    with locked(match_id) as match:
        seat, parsed = admit(match, user_id, version, move)
        now = timezone.now()
        if deadlines.move_changes_seat(match, seat, now):
            seat.reserve_left = deadlines.reserve_after_turn(match, seat, now)
            seat.come_back()
        save_and_publish(match, apply_move(match, parsed, now))


def admit(match: Match, user_id: int | None, version: int, move: object) -> tuple[Seat, Json]:
    """The mover's seat and the parsed move, or the first of the protocol's refusals that applies."""
    with refusing_as("bad_message"):
        parsed = match.rules.parse_move(move)
    if version != match.version:
        raise Refusal("stale", _("The table has changed since that move was chosen."))
    seat = match.seat_of(user_id)
    if seat is None or seat != match.seat_to_move or seat.left == Seat.Left.RESIGNED:
        raise Refusal("not_your_turn", _("It is not your turn."))
    return seat, parsed


def play_site_turn(*, match_id: str, version: int) -> None:
    """The move of a bot, or for someone who left. It thinks without the lock, and a repeat does nothing."""
    match = store.read_matches([match_id]).get(match_id)
    if match is None or match.version != version or match.seat_to_move is None:
        return
    # The sweep can't tell a slow turn from a lost one. The claim expires, in case its worker dies.
    claim = f"turn:{match_id}:{version}"
    if not cache.add(claim, True, timeout=SECONDS_TO_THINK):
        return
    try:
        move = choose_move(match)
        downtime.follow_clock()
        with unless_deleted(), locked(match_id) as match:
            if match.version == version and (seat := match.seat_to_move) and seat.played_by_site:
                save_and_publish(match, apply_move(match, move, timezone.now(), auto=not seat.bot))
    finally:
        cache.delete(claim)


def choose_move(match: Match) -> Json:
    """What the site plays for the seat to move: its bot's choice, or else the automatic player's."""
    seat = match.seat_to_move
    assert seat
    assert match.position
    if seat.bot:
        try:
            return ask_bot(match, seat.bot, random.Random())
        except Error:
            raise  # the database's fault, so the sweep will ask the bot again
        except Exception:
            logger.exception("The %s bot gave no move in match %s", seat.bot, match.id)
    view = match.position.view(seat.number)
    return match.rules.parse_move(automatic_player(match.game)(view, [], random.Random()))
