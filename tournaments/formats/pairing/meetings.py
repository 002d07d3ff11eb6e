"""Who can be drawn, and whom they have been drawn with."""

from collections import Counter, defaultdict
from itertools import permutations

from tournaments.formats.snapshot import Snapshot

Meetings = defaultdict[int, Counter[int]]


def available(event: Snapshot) -> list[int]:
    """Those who have entered by the next round and have not left, by seed."""
    number = len(event.rounds) + 1
    return [
        entrant.id
        for entrant in event.entrants
        if entrant.first_round <= number and (entrant.last_round is None or entrant.last_round >= number)
    ]


def at_hand(event: Snapshot) -> set[int]:
    """Those whom a Swiss or lives can draw: the available, but for any who are away."""
    return set(available(event)).difference(entrant.id for entrant in event.entrants if entrant.away)


def meetings_of(event: Snapshot) -> Meetings:
    """How often each two have been drawn at one table, whether or not they came."""
    met: Meetings = defaultdict(Counter)
    for round_ in event.rounds:
        for table in round_.tables:
            for one, other in permutations(table.entrants, 2):
                met[one][other] += 1
    return met
