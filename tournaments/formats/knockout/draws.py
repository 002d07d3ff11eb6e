"""Knockout, double knockout, and groups followed by a knockout."""

from collections.abc import Iterable
from dataclasses import replace

from tournaments.formats.knockout import large_tables, layouts, tree
from tournaments.formats.knockout.boxes import Seat
from tournaments.formats.knockout.groups import Groups, is_group
from tournaments.formats.knockout.progress import Exit, Field, Progress
from tournaments.formats.pairing.meetings import available
from tournaments.formats.snapshot import Format, Round, Snapshot, Standing, Table
from tournaments.formats.standings.ranking import ranked
from tournaments.formats.standings.round_results import round_results_of, without_results_of

FORMATS = (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT, Format.GROUPS_KNOCKOUT)
_GROUP_STAGE = 0


def rounds_expected(event: Snapshot) -> int:
    return progress_of(event).stages


def needs_winner(event: Snapshot, slot: str) -> bool:
    """A tie at a larger table goes to the better seed, and a group's match can be drawn."""
    return event.plan.table_size == 2 and not is_group(slot)


def next_round(event: Snapshot) -> Round | None:
    return round_ready(event, progress_of(event))


def round_ready(event: Snapshot, progress: Progress) -> Round | None:
    if not progress.ready:
        return None
    tables = tuple(progress.ready[min(progress.ready)])
    still_in = (entrant for entrant in available(event) if progress.is_in(entrant))
    return Round(number=len(event.rounds) + 1, tables=tables, byes=unseated(still_in, tables))


def unseated(entrants: Iterable[int], tables: Iterable[Table]) -> tuple[int, ...]:
    seated = {entrant for table in tables for entrant in table.entrants}
    return tuple(entrant for entrant in entrants if entrant not in seated)


def standings(event: Snapshot) -> list[Standing]:
    """Those still in by how far they have got, then whoever went out later, then by points and tiebreaks."""
    progress = progress_of(event)
    out_in = rounds_out(event, progress)
    disqualified = {entrant.id for entrant in event.entrants if entrant.disqualified}

    rows = sorted(
        ranked(event, without_results_of(progress.early_leavers, round_results_of(event)), {}),
        key=lambda row: (row.entrant in disqualified, progress.staying_power(row.entrant)),
    )
    return [replace(row, place=place, out_in=out_in.get(row.entrant)) for place, row in enumerate(rows, 1)]


def progress_of(event: Snapshot) -> Progress:
    plan, field = event.plan, Field(event)
    if plan.format == Format.GROUPS_KNOCKOUT:
        return _with_groups(event, field)
    if plan.table_size > 2:
        return large_tables.follow(event, field)
    layout = layouts.double if plan.format == Format.DOUBLE_KNOCKOUT else layouts.single
    seeds = [Seat(entrant=entrant) for entrant in event.lined_up]
    return tree.follow(layout(seeds, third_place=plan.third_place), field)


def _with_groups(event: Snapshot, field: Field) -> Progress:
    groups = Groups(event)
    seeds = groups.qualifiers()
    layers = layouts.single(seeds, third_place=event.plan.third_place)
    progress = tree.follow(layers, field) if len(seeds) > 1 else Progress()
    progress.early_leavers = groups.early_leavers
    progress.stages += groups.rounds_expected
    progress.sound |= dict.fromkeys(groups.events, _GROUP_STAGE)
    if groups.next_tables:
        progress.ready[_GROUP_STAGE] = groups.next_tables
    qualified = {seat.entrant for seat in seeds}
    for rows in groups.standings.values():
        for row in rows:
            if row.entrant in groups.gone:
                progress.exits[row.entrant] = Exit(_GROUP_STAGE - 1, -row.place)
            elif groups.over and row.entrant not in qualified:
                progress.exits[row.entrant] = Exit(_GROUP_STAGE, -row.place)
            elif not groups.over:
                progress.headway[row.entrant] = (-row.place,)
    return progress


def rounds_out(event: Snapshot, progress: Progress) -> dict[int, int]:
    """The round of each one's last stage: when they played it, or else when the others did."""
    played: dict[tuple[int, int], int] = {}
    begun: dict[int, int] = {}
    for each in event.rounds:
        for table in each.tables:
            stage = progress.sound[table.slot]
            played |= {(entrant, stage): each.number for entrant in table.entrants}
            if stage == _GROUP_STAGE or stage not in begun:
                begun[stage] = each.number
    left = {entrant.id: entrant.last_round or 0 for entrant in event.entrants}

    def round_out(entrant: int, stage: int) -> int:
        if stage < _GROUP_STAGE:
            return left[entrant]
        if stage != _GROUP_STAGE and (entrant, stage) in played:
            return played[entrant, stage]
        return min((number for later, number in begun.items() if later >= stage), default=len(event.rounds))

    return {entrant: round_out(entrant, ending.stage) for entrant, ending in progress.exits.items()}
