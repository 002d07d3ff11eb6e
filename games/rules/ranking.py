"""Who leads, and in what order the sides stand."""

from collections.abc import Sequence
from typing import Any


def places(merits: Sequence[Any]) -> list[int]:
    """The place of each merit, greatest first. Equals share a place: 1, 2, 2, 4."""
    return [1 + sum(other > merit for other in merits) for merit in merits]


def sole_leader(merits: Sequence[Any]) -> int | None:
    best = max(merits)
    return merits.index(best) if merits.count(best) == 1 else None
