"""The house bots' fixed ratings, which anchor each ladder's scale. docs/figures.md says how they were set."""

from games.bots.levels import bots_of
from games.ratings.maths import Skill
from games.rules.catalog import GAMES

#: For a ladder whose bots nobody has measured: roughly the mean of those that have been.
_UNMEASURED = {"random": 1000, "casual": 1500, "strong": 1600, "expert": 1700}
_SIGMA = 50


def bot_skill(ladder: str, level: str) -> Skill:
    [game] = (name for name, game in GAMES.items() if ladder in game.ladders)
    return Skill(bots_of(game).ratings.get(ladder, _UNMEASURED)[level], _SIGMA)
