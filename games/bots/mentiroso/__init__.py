"""Mentiroso's bots, and the odds that a claim is a lie."""

from games.bots.mentiroso.beliefs import Doubt, doubt
from games.bots.mentiroso.search import expert, strong
from games.bots.mentiroso.simple import at_random, automatic, casual

__all__ = ["Doubt", "at_random", "automatic", "casual", "doubt", "expert", "strong"]
