"""Takes entrants into an event that has started, disturbing round 1 as little as the format allows."""

from collections.abc import Sequence
from dataclasses import replace

from tournaments.formats import catalog
from tournaments.formats.knockout import draws
from tournaments.formats.knockout.boxes import Part
from tournaments.formats.knockout.large_tables import FINAL
from tournaments.formats.knockout.layouts import slot_of
from tournaments.formats.lines import has_lines, laid_out, with_lines
from tournaments.formats.pairing.seating import table_sizes
from tournaments.formats.snapshot import Entrant, Format, Round, Snapshot, Table


def is_first_round_open(event: Snapshot) -> bool:
    """Until the first result, every format takes entries."""
    return len(event.rounds) <= 1 and not any(table.places for each in event.rounds for table in each.tables)


def is_next_round_open(event: Snapshot) -> bool:
    """A Swiss takes entries while it has a round left, and lives while a latecomer would have a life."""
    if event.plan.format == Format.LIVES:
        return len(event.rounds) < event.plan.lives
    return event.plan.format == Format.SWISS and len(event.rounds) < (catalog.rounds_expected(event) or 0)


def into_next_round(event: Snapshot, newcomers: Sequence[int]) -> Snapshot:
    return with_newcomers(event, newcomers, len(event.rounds) + 1)


def into_first_round(event: Snapshot, newcomers: Sequence[int]) -> Snapshot:
    """They are the last seeds. A table whose entrants stay together is kept, in the order of its sides."""
    event = with_newcomers(event, newcomers, 1)
    if not event.rounds:
        return laid_out(event)
    [old] = event.rounds
    staying = [each.id for each in event.entrants if each.last_round is None]
    if has_lines(event.plan):
        event, tables = _laid_out_anew(event, old)
    elif event.plan.table_size > 2:
        tables = _seated(event, old, newcomers)
    else:
        waiting = draws.unseated(staying, old.tables)
        tables = [
            *old.tables,
            *(Table(entrants=pair) for pair in zip(waiting[::2], waiting[1::2], strict=False)),
        ]
    resting = (each.id for each in event.entrants if each.last_round is None or each.id in old.byes)
    first = Round(number=1, tables=tuple(tables), byes=draws.unseated(resting, tables))
    return replace(event, rounds=(first,))


def with_newcomers(event: Snapshot, newcomers: Sequence[int], first_round: int) -> Snapshot:
    seeded = enumerate(newcomers, event.entrants[-1].seed + 1)
    added = (Entrant(id=entrant, seed=seed, first_round=first_round) for seed, entrant in seeded)
    return replace(event, entrants=(*event.entrants, *added))


def _laid_out_anew(event: Snapshot, old: Round) -> tuple[Snapshot, list[Table]]:
    entrants = tuple(
        each if each.last_round is None else replace(each, last_round=0) for each in event.entrants
    )
    undrawn = replace(event, entrants=entrants, rounds=())
    sides = {frozenset(table.entrants): table.entrants for table in old.tables}
    if event.plan.format in (Format.ROUND_ROBIN, Format.GROUPS_KNOCKOUT):
        order = _keeping_pairs(undrawn, old)
        event, tables = with_lines(event, order), _opening(with_lines(undrawn, order))
    else:
        # A full bracket grows by a round. The tables that this leaves whole are of its second, and play on.
        ready = sorted(draws.progress_of(undrawn).ready.items())
        later = (table for _stage, each in ready[1:] for table in each if frozenset(table.entrants) in sides)
        tables = [*_opening(undrawn), *later]
    return event, [
        replace(table, entrants=sides.get(frozenset(table.entrants), table.entrants)) for table in tables
    ]


def _opening(undrawn: Snapshot) -> list[Table]:
    drawn = catalog.next_round(undrawn)
    return list(drawn.tables) if drawn else []


def _keeping_pairs(undrawn: Snapshot, old: Round) -> list[int]:
    """The lines on which each pair drawn so far still opens, if possible where one of them was due."""
    order = undrawn.lined_up
    gone = {each.id for each in undrawn.entrants if each.last_round is not None}
    free = [[order.index(entrant) for entrant in table.entrants] for table in _opening(undrawn)]
    for pair in (table.entrants for table in old.tables if gone.isdisjoint(table.entrants)):
        if not free:
            break
        lines = max(free, key=lambda lines: sum(order[line] in pair for line in lines))
        free.remove(lines)
        for entrant in set(pair).difference(order[line] for line in lines):
            given_up = next(line for line in lines if order[line] not in pair)
            order[order.index(entrant)], order[given_up] = order[given_up], entrant
        if undrawn.plan.format == Format.ROUND_ROBIN:  # Their lines say who is at home in a return match.
            order[lines[0]], order[lines[1]] = pair
    return order


def _seated(event: Snapshot, old: Round, newcomers: Sequence[int]) -> list[Table]:
    """Fills the smallest tables. One more table takes the last seat of as few others as keeps them even."""
    seats = [list(table.entrants) for table in old.tables]
    sizes = table_sizes(sum(map(len, seats)) + len(newcomers), event.plan.table_size)
    seats += [[] for _table in sizes[len(seats) :]]
    wanted = list(zip(sorted(seats, key=len, reverse=True), sizes, strict=True))
    standing = [*(table.pop() for table, size in wanted for _seat in table[size:]), *newcomers]
    for table, size in wanted:
        table.extend(standing.pop(0) for _seat in range(len(table), size))
    absent = {entrant for table in old.tables for entrant in table.absent}

    def slot(row: int) -> str:
        if event.plan.format == Format.SWISS:
            return ""
        return slot_of(Part.MAIN, 1, row) if len(seats) > 1 else f"{FINAL}1.1"

    return [
        Table(entrants=tuple(table), slot=slot(row), absent=tuple(each for each in table if each in absent))
        for row, table in enumerate(seats, 1)
    ]
