"""Which parts are killed or hang, in what order and for how long. It all follows from the seed."""

import random
from dataclasses import dataclass

WEBS = ("web-1", "web-2")
KILLS = (*WEBS, "webs", "worker", "beat", "redis", "postgres")
#: With what /healthz must blame for each.
HANGS = {"redis-hung": "channel layer", "postgres-hung": "database"}
KINDS = (*KILLS, *HANGS)
#: The whole clock of the tables that the long outage outlasts.
SHORT_CLOCK = 7
#: The site takes no shorter silence for an outage, and no older tick runs the sweep.
UNNOTICED = 2


@dataclass(frozen=True)
class Fault:
    kind: str
    #: The seconds of play before it, and those from a move's sending to the kill.
    pause: float
    aim: float
    #: The least time until the restart.
    seconds: float
    long: bool

    def __str__(self):
        return f"{self.kind} for {self.seconds:.1f} s{' (long)' if self.long else ''}"

    @property
    def victims(self):
        return WEBS if self.kind == "webs" else (self.kind.removesuffix("-hung"),)

    @property
    def hangs(self):
        return self.kind in HANGS

    @property
    def stops_clocks(self):
        return self.kind not in WEBS

    @property
    def stops_people(self):
        return self.kind in ("webs", "postgres", "postgres-hung")


def schedule(seed, *, longer=0):
    """Every kind once. Each hang is long, as are one kill that stops the clocks and one of a web process."""
    rng = random.Random(seed)
    order = rng.sample(KILLS, len(KILLS))
    long = [rng.choice([kind for kind in KILLS if kind not in WEBS]), rng.choice(WEBS), *HANGS]
    for kind in HANGS:  # never last, so that their short clocks run out during another fault
        order.insert(rng.randrange(len(order)), kind)

    def seconds(kind):
        if kind in long and kind not in WEBS:
            least = SHORT_CLOCK
        else:  # Long enough to count as an outage. Our own processes take that long to start.
            least = UNNOTICED if kind in ("redis", "postgres") else 0
        return least + rng.uniform(0.2, 0.9) + longer

    return [
        Fault(kind, rng.uniform(0, 0.5), rng.uniform(0, 0.015), seconds(kind), kind in long) for kind in order
    ]
