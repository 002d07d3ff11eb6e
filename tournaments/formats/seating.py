"""Seats a field at tables of three or more."""

from collections.abc import Sequence
from itertools import combinations, islice
from random import Random

from tournaments.formats.event import Event, Round, Table
from tournaments.formats.meetings import Meetings, meetings_of

#: How many swaps in a row may bring no improvement before the search settles.
_PATIENCE = 200
#: For how many swaps an entrant may not go back to a table that they left.
_MEMORY = 8


def table_sizes(entrants: int, table_size: int) -> list[int]:
    """The fewest tables that hold everyone, largest first, differing by at most one."""
    tables = -(-entrants // table_size)
    return [(entrants + index) // tables for index in reversed(range(tables))]


def seated_round(event: Event, placed: Sequence[int]) -> Round:
    """Seat neighbours in the standings together, moving some to avoid repeats. The first round spreads the seeds."""
    sizes = table_sizes(len(placed), event.plan.table_size)
    met = meetings_of(event)
    if event.rounds:
        queue = iter(placed)
        tables = _with_fewest_repeats([list(islice(queue, size)) for size in sizes], met)
    else:
        tables = [list(placed[first :: len(sizes)]) for first in range(len(sizes))]
    return Round(
        number=len(event.rounds) + 1,
        tables=tuple(
            Table(
                entrants=tuple(sorted(table, key=placed.index)),
                remark="rematch" if _repeats(table, met) else "",
            )
            for table in tables
        ),
    )


def _repeats(table: Sequence[int], met: Meetings) -> int:
    return sum(met[one].get(other, 0) for one, other in combinations(table, 2))


def _with_fewest_repeats(tables: list[list[int]], met: Meetings) -> list[list[int]]:
    """A tabu search over swaps between tables, which looks further away the longer it is stuck."""
    lot = Random(0)  # Seeded, so that the same event always gives the same draw.
    home = {entrant: index for index, table in enumerate(tables) for entrant in table}
    repeats = [_repeats(table, met) for table in tables]
    best, fewest = [table[:] for table in tables], sum(repeats)
    barred_until: dict[tuple[int, int], int] = {}

    def known(entrant: int, table: Sequence[int]) -> int:
        times = met[entrant]
        return sum([times[other] for other in table if other in times])

    step = stuck = 0
    while fewest and stuck < _PATIENCE and len(tables) > 1:
        step, stuck = step + 1, stuck + 1
        here = lot.choice([index for index, count in enumerate(repeats) if count])
        mover = lot.choice([entrant for entrant in tables[here] if known(entrant, tables[here])])
        relief = known(mover, tables[here])
        reach = 2 + min(stuck // 4, 10)
        swaps = []
        for there in range(max(0, here - reach), min(len(tables), here + reach + 1)):
            if there == here or barred_until.get((mover, there), 0) > step:
                continue
            arriving = known(mover, tables[there]) - relief
            for other in tables[there]:
                change = (
                    arriving
                    + known(other, tables[here])
                    - known(other, tables[there])
                    - 2 * met[mover][other]
                )
                if barred_until.get((other, here), 0) <= step:
                    strayed = abs(there - home[mover]) + abs(here - home[other])
                    swaps.append((change, strayed, lot.random(), there, other))
        if not swaps:
            continue
        change, _, _, there, other = min(swaps)
        if change > 0 and stuck < _MEMORY:
            continue
        for index, leaving, coming in ((here, mover, other), (there, other, mover)):
            tables[index][tables[index].index(leaving)] = coming
            repeats[index] = _repeats(tables[index], met)
            barred_until[leaving, index] = step + _MEMORY
        if sum(repeats) < fewest:
            best, fewest, stuck = [table[:] for table in tables], sum(repeats), 0
    return best
