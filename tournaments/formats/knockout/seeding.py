"""Where each seed starts: its line in a bracket, or its group."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise


def bracket_size(entrants: int) -> int:
    """The smallest power of two that holds them all."""
    return max(2, 1 << (entrants - 1).bit_length())


def bracket_order(size: int) -> list[int]:
    """The seeds from top to bottom. Neighbours meet, and the best two can meet only in the final."""
    order = [1]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def snake(seeded: Sequence[int], groups: int) -> list[tuple[int, ...]]:
    """Deals them out to and fro, so that the groups are even in strength and in size."""
    lap = 2 * groups
    return [
        tuple(
            seeded[index]
            for index in sorted([*range(first, len(seeded), lap), *range(lap - 1 - first, len(seeded), lap)])
        )
        for first in range(groups)
    ]


#: A group, from 0, and a place in it, from 1.
Qualifier = tuple[int, int]


@lru_cache(maxsize=64)
def qualifier_order(going_on: tuple[int, ...]) -> tuple[Qualifier, ...]:
    """The knockout's seeds, given how many go on from each group.

    All the winners come first, in the order of their groups, then all the seconds, and so on.
    Those with the same lower place swap seeds for as long as that makes group mates meet later.
    """
    tiers = [
        [(group, place) for group, most in enumerate(going_on) if place <= most]
        for place in range(1, max(going_on) + 1)
    ]
    draw = _Draw(list(chain(*tiers)), going_on)
    while sum(draw.part(one, tier) for tier in tiers[1:] for one in tier):
        pass
    # With uneven groups, the last tier can be too small to get out of its mates' way.
    for above, tier in pairwise(tiers[1:]):
        for one in tier:
            for other in reversed(above):
                if draw.opens_against_a_mate(one):
                    draw.part(one, [other])
    return tuple(sorted(draw.lines, key=lambda qualifier: draw.order[draw.lines[qualifier]]))


class _Draw:
    """Each qualifier's line in the bracket, from 0 at the top."""

    def __init__(self, seeded: Sequence[Qualifier], going_on: tuple[int, ...]) -> None:
        self.going_on = going_on
        self.order = bracket_order(bracket_size(len(seeded)))
        self.rounds = len(self.order).bit_length() - 1
        self.lines = {seeded[seed - 1]: line for line, seed in enumerate(self.order) if seed <= len(seeded)}

    def part(self, one: Qualifier, others: Sequence[Qualifier]) -> bool:
        """Swaps lines with each of the others where that makes mates meet later. Says whether it did."""
        lines, start = self.lines, self.lines[one]
        for other in others:
            if not (now := self._closeness(one, lines[one])):
                break
            swapped = self._closeness(one, lines[other]) + self._closeness(other, lines[one])
            if swapped < now + self._closeness(other, lines[other]):
                lines[one], lines[other] = lines[other], lines[one]
        return lines[one] != start

    def opens_against_a_mate(self, qualifier: Qualifier) -> bool:
        return 1 in self._meetings(qualifier, self.lines[qualifier])

    def _meetings(self, qualifier: Qualifier, line: int) -> list[int]:
        """The round in which someone on this line would meet each of the qualifier's mates."""
        group, place = qualifier
        mates = (self.lines[group, other] for other in range(1, self.going_on[group] + 1) if other != place)
        return [(line ^ mate).bit_length() for mate in mates]

    def _closeness(self, qualifier: Qualifier, line: int) -> int:
        """A meeting of mates outweighs all those of later rounds. One in the final counts for nothing."""
        return sum((1 << 20 * (self.rounds - number)) - 1 for number in self._meetings(qualifier, line))
