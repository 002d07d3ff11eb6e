"""Keeps club mates apart, by swapping entrants between whom a format's own rules make no choice."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tournaments.formats.snapshot import Snapshot


class Circle(NamedTuple):
    """Positions whose holders meet, or may: a table, a group, or a part of a bracket."""

    #: What it costs to have two mates in it.
    weight: int
    number: int


#: Says whether the holders of two positions may swap, given who holds each position now.
MaySwap = Callable[[Sequence[int], int, int], bool]


def parted(
    event: Snapshot, order: Sequence[int], circles: Sequence[set[Circle]], may_swap: MaySwap
) -> list[int]:
    """`order` after every swap that parts mates. Lower seeds move first, to the nearest that helps."""
    holders = list(order)
    if not event.plan.clubs_apart:
        return holders
    clubs = {each.id: each.club for each in event.entrants}
    seeds = {each.id: each.seed for each in event.entrants}
    crowd = Counter((circle, clubs[each]) for each, own in zip(order, circles, strict=True) for circle in own)

    def relief(here: int, there: int) -> int:
        """Of the circles that the holder of `here` would leave."""
        going, coming = clubs[holders[here]], clubs[holders[there]]
        return sum(
            circle.weight * (bool(going) * (crowd[circle, going] - 1) - bool(coming) * crowd[circle, coming])
            for circle in circles[here] - circles[there]
        )

    def move_on(here: int) -> bool:
        club, seed = clubs[holders[here]], seeds[holders[here]]
        if not club or all(crowd[circle, club] == 1 for circle in circles[here]):
            return False
        swaps = [
            (-gain, abs(seeds[other] - seed), there)
            for there, other in enumerate(holders)
            if clubs[other] != club
            and may_swap(holders, here, there)
            and (gain := relief(here, there) + relief(there, here)) > 0
        ]
        if swaps:
            there = min(swaps)[-1]
            crowd.subtract((circle, clubs[holders[at]]) for at in (here, there) for circle in circles[at])
            holders[here], holders[there] = holders[there], holders[here]
            crowd.update((circle, clubs[holders[at]]) for at in (here, there) for circle in circles[at])
        return bool(swaps)

    while sum(map(move_on, sorted(range(len(holders)), key=lambda at: -seeds[holders[at]]))):
        pass
    return holders


def parted_tables(
    event: Snapshot,
    tables: Sequence[Sequence[int]],
    levels: Mapping[int, float],
    met: Mapping[int, Counter[int]] | None = None,
) -> list[tuple[int, ...]]:
    """Only those of one level swap, and never into more repeat meetings."""
    homes = [index for index, table in enumerate(tables) for _entrant in table]
    seats = [range(first := homes.index(index), first + len(table)) for index, table in enumerate(tables)]

    def may_swap(holders: Sequence[int], here: int, there: int) -> bool:
        def repeats(entrant: int, at: int) -> int:
            return sum(met[entrant][holders[seat]] for seat in seats[homes[at]] if seat != at) if met else 0

        one, other = holders[here], holders[there]
        return levels[one] == levels[other] and (
            repeats(one, there) + repeats(other, here) <= repeats(one, here) + repeats(other, there)
        )

    order = [entrant for table in tables for entrant in table]
    holders = iter(parted(event, order, [{Circle(1, home)} for home in homes], may_swap))
    return [tuple(islice(holders, len(table))) for table in tables]
