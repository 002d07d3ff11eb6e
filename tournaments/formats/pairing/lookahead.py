"""Keeps a small Swiss from drawing itself into a corner.

After three careless rounds, six entrants can be left as two threes who have each met all of the other three.
The fourth round then needs a rematch that a different third would have avoided.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from tournaments.formats.pairing.meetings import Meetings

Pair = tuple[int, int]

_LARGEST_FIELD = 24
_ROUNDS_AHEAD = 4
_MAX_STEPS = 20_000


def keeping_rounds_open(
    pairs: list[Pair],
    line: Sequence[int],
    bye: int | None,
    met: Meetings,
    byes_had: Counter[int],
    rounds: int,
) -> list[Pair]:
    """`pairs`, unless they force a rematch within `rounds` and another draw with the same bye does not."""
    if not rounds or len(line) > _LARGEST_FIELD:
        return pairs
    field = list(line) if bye is None else [*line, bye]
    free = {
        (one, other) for one, other in combinations(range(len(field)), 2) if not met[field[one]][field[other]]
    }
    size = len(field)
    if bye is not None:
        # One more position stands for the bye, which each can meet once.
        free |= {(one, size) for one, entrant in enumerate(line) if not byes_had[entrant]}
        size += 1
    fewest_left = min(sum(position in pair for pair in free) for position in range(len(line)))
    rounds = min(rounds, _ROUNDS_AHEAD, fewest_left - 1)

    drawn = {(min(ends), max(ends)) for ends in ([line.index(each) for each in pair] for pair in pairs)}
    if _Search(size).can_play(free - drawn, rounds):
        return pairs
    search = _Search(size)
    for draw in search.draws(tuple(range(len(line))), free):
        if search.can_play(free - set(draw), rounds):
            return [(line[one], line[other]) for one, other in draw]
    return pairs


class _Search:
    """Backtracks over positions in the line, nearest opponent first, for a bounded number of steps."""

    def __init__(self, size: int) -> None:
        self.everyone = tuple(range(size))
        self.steps_left = _MAX_STEPS

    def can_play(self, free: set[Pair], rounds: int) -> bool:
        return rounds <= 0 or any(
            self.can_play(free - set(draw), rounds - 1) for draw in self.draws(self.everyone, free)
        )

    def draws(self, waiting: tuple[int, ...], free: set[Pair]) -> Iterator[tuple[Pair, ...]]:
        if not waiting:
            yield ()
            return
        self.steps_left -= 1
        for index, other in enumerate(waiting[1:], 1):
            if self.steps_left > 0 and (waiting[0], other) in free:
                for rest in self.draws(waiting[1:index] + waiting[index + 1 :], free):
                    yield (waiting[0], other), *rest
