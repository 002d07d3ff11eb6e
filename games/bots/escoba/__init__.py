"""Escoba's bots, and the weighing of moves that hints and reviews share with the best of them."""

from games.bots.escoba.counting import strong
from games.bots.escoba.search import Weighed, expert, weigh
from games.bots.escoba.simple import at_random, casual

__all__ = ["Weighed", "at_random", "casual", "expert", "strong", "weigh"]
