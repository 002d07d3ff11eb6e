"""Seats a field at tables of three or more."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from tournaments.formats.clubs import parted_tables
from tournaments.formats.pairing.meetings import Meetings, meetings_of
from tournaments.formats.snapshot import Round, Snapshot, Table

#: How many swaps in a row may bring no improvement before the search settles.
_PATIENCE = 200
#: For how many swaps an entrant may not go back to a table that they left.
_MEMORY = 8


def table_sizes(entrants: int, table_size: int) -> list[int]:
    """The fewest tables that hold everyone, largest first, differing by at most one."""
    tables = -(-entrants // table_size)
    return [(entrants + index) // tables for index in reversed(range(tables))]


def seated_round(event: Snapshot, scores: Mapping[int, float]) -> Round:
    """Seat neighbours in the standings together, moving some to avoid repeats. Round 1 spreads the seeds."""
    placed = list(scores)
    sizes = table_sizes(len(placed), event.plan.table_size)
    met = meetings_of(event)
    if event.rounds:
        queue = iter(placed)
        tables = _Search([list(islice(queue, size)) for size in sizes], met).fewest_repeats()
    else:
        tables = [list(placed[first :: len(sizes)]) for first in range(len(sizes))]
    return Round(
        number=len(event.rounds) + 1,
        tables=tuple(
            Table(
                entrants=tuple(sorted(table, key=placed.index)),
                remark="rematch" if _repeats(table, met) else "",
            )
            for table in parted_tables(event, tables, scores, met)
        ),
    )


def _repeats(table: Sequence[int], met: Meetings) -> int:
    return sum(met[one].get(other, 0) for one, other in combinations(table, 2))


class _Swap(NamedTuple):
    """Sorts best first: by the change in repeats, then by how far the two end up from their own tables."""

    change: int
    strayed: int
    lot: float
    there: int
    other: int


class _Search:
    """A tabu search over swaps between tables, which looks further away the longer it is stuck."""

    def __init__(self, tables: list[list[int]], met: Meetings) -> None:
        self.tables = tables
        self.met = met
        self.home = {entrant: index for index, table in enumerate(tables) for entrant in table}
        self.repeats = [_repeats(table, met) for table in tables]
        self.barred_until: dict[tuple[int, int], int] = {}
        self.step = 0
        self.lot = Random(0)  # Seeded, so that the same event always gives the same draw.

    def fewest_repeats(self) -> list[list[int]]:
        best, fewest = [table[:] for table in self.tables], sum(self.repeats)
        stuck = 0
        while fewest and stuck < _PATIENCE:
            self.step += 1
            stuck += 1
            here = self.lot.choice([index for index, count in enumerate(self.repeats) if count])
            mover = self.lot.choice([each for each in self.tables[here] if self._known(each, here)])
            swap = min(self._swaps(mover, here, reach=2 + min(stuck // 4, 10)), default=None)
            if swap and (swap.change <= 0 or stuck >= _MEMORY):
                self._replace(here, mover, swap.other)
                self._replace(swap.there, swap.other, mover)
            if sum(self.repeats) < fewest:
                best, fewest, stuck = [table[:] for table in self.tables], sum(self.repeats), 0
        return best

    def _known(self, entrant: int, table: int) -> int:
        times = self.met[entrant]
        return sum([times[other] for other in self.tables[table] if other in times])

    def _may_sit(self, entrant: int, table: int) -> bool:
        return self.barred_until.get((entrant, table), 0) <= self.step

    def _swaps(self, mover: int, here: int, reach: int) -> Iterator[_Swap]:
        for there in range(max(0, here - reach), min(len(self.tables), here + reach + 1)):
            if there == here or not self._may_sit(mover, there):
                continue
            going = self._known(mover, there) - self._known(mover, here)
            for other in self.tables[there]:
                if self._may_sit(other, here):
                    coming = self._known(other, here) - self._known(other, there)
                    strayed = abs(there - self.home[mover]) + abs(here - self.home[other])
                    change = going + coming - 2 * self.met[mover][other]
                    yield _Swap(change, strayed, self.lot.random(), there, other)

    def _replace(self, index: int, leaving: int, coming: int) -> None:
        table = self.tables[index]
        table[table.index(leaving)] = coming
        self.repeats[index] = _repeats(table, self.met)
        self.barred_until[leaving, index] = self.step + _MEMORY
