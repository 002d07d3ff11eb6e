"""Escoba's bots, and the weighing of moves that hints and reviews share with the best of them.

`strong` takes the move whose gain most exceeds the next player's best reply over every hand that they could
hold. `expert` plays the six most promising moves out about 900 times, on guesses at the hidden cards that
explain the play so far, and takes the best chance of winning the match. Once no card is hidden it searches
every line, up to 6,000 positions.
"""

from games.bots.escoba.counting import strong
from games.bots.escoba.search import Weighed, expert, weigh
from games.bots.escoba.simple import automatic, casual
from games.bots.levels import Bots

__all__ = ["BOTS", "Weighed", "automatic", "casual", "expert", "strong", "weigh"]

BOTS = Bots(
    levels={"casual": casual, "strong": strong, "expert": expert},
    instant=("random", "casual"),
    can_hurry=("expert",),
    automatic=automatic,
    ratings={
        "escoba-2": {"random": 770, "casual": 1500, "strong": 1740, "expert": 1890},
        "escoba-multi": {"random": 960, "casual": 1500, "strong": 1630, "expert": 1710},
        "escoba-pairs": {"random": 1140, "casual": 1500, "strong": 1590, "expert": 1660},
    },
)
