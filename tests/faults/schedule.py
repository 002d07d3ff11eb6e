"""Which parts are killed, in what order and for how long. It all follows from the seed."""

import random
from dataclasses import dataclass

WEBS = ("web-1", "web-2")
KINDS = [("web-1",), ("web-2",), WEBS, ("worker",), ("beat",), ("redis",), ("postgres",)]
#: The whole clock of the tables that the long outage outlasts.
SHORT_CLOCK = 7


@dataclass(frozen=True)
class Fault:
    victims: tuple[str, ...]
    #: The seconds of play before it, and those from a move's sending to the kill.
    pause: float
    aim: float
    #: The least time until the restart.
    seconds: float
    long: bool

    def __str__(self):
        return f"{' and '.join(self.victims)} for {self.seconds:.1f} s{' (long)' if self.long else ''}"

    @property
    def stops_clocks(self):
        return _stops_clocks(self.victims)

    @property
    def stops_people(self):
        return self.victims in (WEBS, ("postgres",))


def schedule(seed, *, longer=0):
    """Every kind once. One that stops the clocks is long, and so is the loss of one web process."""
    rng = random.Random(seed)
    order = rng.sample(KINDS, len(KINDS))
    long = [rng.choice([kind for kind in KINDS if _stops_clocks(kind) == stops]) for stops in (True, False)]

    def seconds(kind):
        least = 0.2 if not _stops_clocks(kind) else SHORT_CLOCK + 0.2 if kind in long else 2.3
        return least + rng.uniform(0, 0.7) + longer

    return [
        Fault(kind, rng.uniform(0, 0.5), rng.uniform(0, 0.015), seconds(kind), kind in long) for kind in order
    ]


def _stops_clocks(victims):
    return victims not in [(web,) for web in WEBS]
