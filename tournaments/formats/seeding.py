"""Where each seed starts: its line in a bracket, or its group."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count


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


@lru_cache(maxsize=64)
def qualifier_order(going_on: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """The knockout's seeds as (group, place), given how many go on from each group.

    All the winners come first, in the order of their groups, then all the seconds, and so on.
    Those with the same lower place swap seeds for as long as that makes group mates meet later.
    """
    size = bracket_size(sum(going_on))
    line_of = {seed: line for line, seed in enumerate(bracket_order(size))}
    seeds = count(1)
    tiers = [
        [(group, place) for group, most in enumerate(going_on) if place <= most]
        for place in range(1, max(going_on) + 1)
    ]
    lines = {qualifier: line_of[next(seeds)] for tier in tiers for qualifier in tier}

    def closeness(qualifier: tuple[int, int], line: int) -> int:
        """A meeting of mates outweighs all those of later rounds. One in the final counts for nothing."""
        group, place = qualifier
        mates = (lines[group, other] for other in range(1, going_on[group] + 1) if other != place)
        early = (size.bit_length() - 1 - (line ^ mate).bit_length() for mate in mates)
        return sum(1 << (20 * rounds) for rounds in early if rounds)

    improved = True
    while improved:
        improved = False
        for tier in tiers[1:]:
            for one in tier:
                for other in tier:
                    if not (now := closeness(one, lines[one])):
                        break
                    swapped = closeness(one, lines[other]) + closeness(other, lines[one])
                    if swapped < now + closeness(other, lines[other]):
                        lines[one], lines[other] = lines[other], lines[one]
                        improved = True
    seed_at = {line: seed for seed, line in line_of.items()}
    return tuple(sorted(lines, key=lambda qualifier: seed_at[lines[qualifier]]))
