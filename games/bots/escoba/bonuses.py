"""Each side's chance of Escoba's bonuses: an estimate, which is exact once one is won or out of reach."""

from collections.abc import Sequence
from functools import cache
from math import comb, prod

from games.bots.escoba.engine import Bits, bits
from games.rules.escoba.bonuses import Bonus

#: The loose cards are shared out as from a Pólya urn that starts with this many balls. The fewer, the more
#: one capture brings the next, and the likelier a side is to take nearly everything.
_URN = 30

_bits = cache(bits)


def chances(bonus: Bonus, piles: Sequence[Bits]) -> list[float]:
    counted = _bits(bonus.cards)
    loose = (counted & ~sum(piles)).bit_count()
    return [_at_least(bonus.needed - (pile & counted).bit_count(), loose, len(piles)) for pile in piles]


def expected_bonuses(at_stake: Sequence[Bonus], piles: Sequence[Bits]) -> list[float]:
    points = [0.0] * len(piles)
    for bonus in at_stake:
        for side, chance in enumerate(chances(bonus, piles)):
            points[side] += bonus.points * chance
    return points


@cache
def _at_least(missing: int, loose: int, sides: int) -> float:
    """The chance that one side takes at least `missing` of the loose cards."""
    if missing <= 0:
        return 1.0
    ours = _URN / sides
    ways = (
        comb(loose, taken) * _rising(ours, taken) * _rising(_URN - ours, loose - taken)
        for taken in range(missing, loose + 1)
    )
    return sum(ways) / _rising(_URN, loose)


def _rising(start: float, factors: int) -> float:
    return prod(start + step for step in range(factors))
