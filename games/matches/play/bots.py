"""Asks a bot for a move: its own, or a hint for the person whose turn it is."""

import logging
from random import Random

from django.utils.translation import gettext as _

from common.process_pool import ThoughtFailed, think
from common.refusals import Refusal
from common.types import Json
from games.bots.levels import bot_for, hint_level
from games.matches.models import Match
from games.matches.output import log
from games.matches.play.changes import find

#: These answer in less time than it takes to ask another process.
QUICK_LEVELS = ("random", "casual")
SECONDS_TO_THINK = 12

logger = logging.getLogger(__name__)


def ask_bot(match: Match, level: str, rng: Random) -> Json:
    """The legal move that a bot of this level would play. If the bot has none to give, this raises."""
    assert match.position
    bot, seat = bot_for(match.game, level), match.position.turn
    view, seen = match.position.view(seat), [event.seen_by(seat) for event in log.of_hand(match)]
    if level in QUICK_LEVELS:
        answer = bot(view, seen, rng)
    else:
        answer = think(bot, view, seen, rng, seconds=SECONDS_TO_THINK)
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
        move = ask_bot(match, best, Random(f"{match.id}{match.version}"))
    except ThoughtFailed:
        logger.exception("No hint in match %s", match.id)
        raise Refusal("busy", _("No hint could be worked out just now. Try again in a moment.")) from None
    return {"version": match.version, "move": move}
