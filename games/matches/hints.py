"""What a bot would play in a person's seat, knowing only what that seat knows."""

import logging
from random import Random

from django.utils.translation import gettext as _

from common.process_pool import ThoughtFailed
from common.refusals import Refusal
from common.types import Json
from games.bots.levels import LEVELS
from games.matches.bot_moves import ask_bot
from games.matches.changes import find

logger = logging.getLogger(__name__)


def hint(*, match_id: str, user_id: int | None) -> Json:
    match = find(match_id)
    if not match.allows_hints:
        raise Refusal("forbidden", _("Hints are only for casual tables against bots."))
    seat = match.seat_of(user_id)
    if seat is None or seat != match.seat_to_move:
        raise Refusal("not_your_turn", _("It is not your turn."))
    *_weaker, best = LEVELS
    try:
        # Seeded, so that asking again gives the same advice.
        move = ask_bot(match, best, Random(f"{match.id}{match.version}"))
    except ThoughtFailed:
        logger.exception("No hint in match %s", match.id)
        raise Refusal("busy", _("No hint could be worked out just now. Try again in a moment.")) from None
    return {"version": match.version, "move": move}
