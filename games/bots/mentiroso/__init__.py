"""Mentiroso's bots, and the odds that a claim is a lie."""

from games.bots.levels import Bots
from games.bots.mentiroso.appraisal import Doubt, doubt
from games.bots.mentiroso.player import expert, strong
from games.bots.mentiroso.simple import at_random, automatic, casual

__all__ = ["BOTS", "Doubt", "at_random", "automatic", "casual", "doubt", "expert", "strong"]

BOTS = Bots(
    levels={"random": at_random, "casual": casual, "strong": strong, "expert": expert},
    instant=("random", "casual"),
    remember_hands=True,
    automatic=automatic,
    in_quick_game=2,  # the game is thin for two players
    # Measured at two seats, which is where the queue puts them.
    ratings={"mentiroso": {"random": 770, "casual": 1500, "strong": 1620, "expert": 1780}},
)
