"""The site's bots, by game and level. A bot sees one seat's view and log, and nothing else."""

from collections.abc import Callable, Mapping
from random import Random

from common.types import Json
from games.bots import escoba, mentiroso
from games.rules.wording import gettext_noop

Bot = Callable[[Json, list[Json], Random], Json]

#: Each level's label, weakest first.
LEVELS: Mapping[str, str] = {
    "random": gettext_noop("Random bot"),
    "casual": gettext_noop("Casual bot"),
    "strong": gettext_noop("Strong bot"),
    "expert": gettext_noop("Expert bot"),
}
#: The level that a form offers first.
USUAL_BOT = "casual"

_BOTS: Mapping[str, Mapping[str, Bot]] = {
    "escoba": {
        "random": escoba.at_random,
        "casual": escoba.casual,
        "strong": escoba.strong,
        "expert": escoba.expert,
    },
    "mentiroso": {
        "random": mentiroso.at_random,
        "casual": mentiroso.casual,
        "strong": mentiroso.strong,
        "expert": mentiroso.expert,
    },
}
_AUTOMATIC: Mapping[str, Bot] = {"escoba": escoba.casual, "mentiroso": mentiroso.automatic}


def bot_for(game_name: str, level: str) -> Bot:
    return _BOTS[game_name][level]


def automatic_player(game_name: str) -> Bot:
    """Who moves for a player that is out of time or gone. It reads no log."""
    return _AUTOMATIC[game_name]
