"""Asks a bot for the move of the seat whose turn it is."""

from random import Random

from common.process_pool import think
from common.types import Json
from games.bots.levels import bot_for
from games.matches import log
from games.matches.models import Match

#: These answer in less time than it takes to ask another process.
QUICK_LEVELS = ("random", "casual")
SECONDS_TO_THINK = 12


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
