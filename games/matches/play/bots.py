"""Asks a bot for a move: its own, or a hint for the person whose turn it is."""

import logging
from random import Random

from django.utils.translation import gettext as _

from common.cores import cores
from common.process_pool import Pool, ThoughtFailed
from common.refusals import Refusal
from common.types import Json
from games.bots.levels import bot_for, bots_of, hint_level, is_instant
from games.bots.logs import SeatLog
from games.matches.models import Match
from games.matches.output import log
from games.matches.play.changes import find

SECONDS_TO_THINK = 12
THINKERS = min(cores(), 4)

logger = logging.getLogger(__name__)

# Each has processes of its own, so that neither waits for the other, nor for a tournament's draw.
for_turns = Pool(size=THINKERS, niceness=10)
for_hints = Pool(size=1, niceness=12)


def ask_bot(match: Match, level: str, rng: Random, *, effort: float = 1, pool: Pool = for_turns) -> Json:
    """The legal move that a bot of this level would play. If the bot has none to give, this raises."""
    assert match.position
    bot, seat = bot_for(match.game, level, effort=effort), match.position.turn
    assert seat is not None
    view = match.position.view(seat)
    if is_instant(match.game, level):
        answer = bot(view, [], rng)
    else:
        events = log.of_match(match) if bots_of(match.game).remember_hands else log.of_hand(match)
        seen = SeatLog(match.game, seat, events).for_bot()
        answer = pool.think(bot, view, seen, rng, seconds=SECONDS_TO_THINK)
    move = match.rules.parse_move(answer)
    match.position.play(move, match.shuffle)
    return move


def hint(*, match_id: str, user_id: int | None) -> Json:
    match = find(match_id)
    best = hint_level(match.game)
    if not (best and match.allows_hints):
        raise Refusal("forbidden", _("Hints are only for casual tables against bots."))
    seat = match.seat_of(user_id)
    if seat is None or seat != match.seat_to_move:
        raise Refusal("not_your_turn", _("It is not your turn."))
    try:
        # Seeded, so that asking again gives the same advice.
        move = ask_bot(match, best, Random(f"{match.id}{match.version}"), pool=for_hints)
    except ThoughtFailed:
        logger.exception("No hint in match %s", match.id)
        raise Refusal("busy", _("No hint could be worked out just now. Try again in a moment.")) from None
    return {"version": match.version, "move": move}
