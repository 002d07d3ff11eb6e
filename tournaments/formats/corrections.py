"""What follows from changing a result after later rounds were drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from tournaments.formats import catalog, league
from tournaments.formats.knockout import draws
from tournaments.formats.knockout.groups import is_group
from tournaments.formats.knockout.progress import Progress
from tournaments.formats.pairing import lives
from tournaments.formats.snapshot import Format, Round, Snapshot, Table
from tournaments.formats.standings.round_results import round_results_of

#: In lives, the entrants and round numbers that cost a life without a table. No correction gives one back.
Missed = set[tuple[int, int]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """A later table whose entrants change. Its result, if it had one, no longer counts."""

    round_number: int
    #: Its index in that round before the correction. None for a table that is new.
    table_index: int | None
    before: Table | None
    #: Without a result. None if the table goes: its position is drawn again when its entrants are known.
    after: Table | None


@dataclass(frozen=True, slots=True)
class Correction:
    """Store `event` whole: byes change too, and rounds left with no table go from the end.

    Tables keep their round and their order, one that replaces another takes its turn, and new ones follow.
    Only the last round ever gains a table. An earlier one can be left with nothing but byes.
    """

    event: Snapshot
    changes: tuple[Change, ...] = ()


def corrected(event: Snapshot, round_number: int, table_index: int, table: Table) -> Correction:
    """`table` is the one at that index (from 0), with its right result. Swiss and round robin draws stand."""
    missed = lives.missed(event) if event.plan.format == Format.LIVES else set()
    tables = list(event.rounds[round_number - 1].tables)
    tables[table_index] = table
    event = _with_tables(event, round_number, tables)
    if event.plan.format not in (*draws.FORMATS, Format.LIVES) and not _is_at_play_off(event):
        return Correction(event)

    kept = _without_those_out(event, missed) if event.plan.format == Format.LIVES else _without_stale(event)
    # Play goes back to the first round that loses a table, unless a later one keeps some.
    touched = [
        old.number for old, new in zip(event.rounds, kept.rounds, strict=True) if old.tables != new.tables
    ]
    last = max([*touched[:1], *(each.number for each in kept.rounds if each.tables)])
    mended = _cut(kept, last)
    if last > round_number:
        if not event.plan.cut_short:
            draw = _paired_anew(mended, missed) if event.plan.format == Format.LIVES else _drawn_anew(mended)
            mended = _with_tables(mended, last, [*mended.rounds[-1].tables, *draw])
        mended = _cut(mended, max(each.number for each in mended.rounds if each.tables))
    changes = _changes(event, mended)
    return Correction(_with_byes(_in_order(event, mended, changes), missed, after=round_number), changes)


def _is_at_play_off(event: Snapshot) -> bool:
    return event.plan.format == Format.ROUND_ROBIN and league.is_play_off(event.rounds[-1])


def _progress_of(event: Snapshot) -> Progress:
    return league.progress_of(event) if event.plan.format == Format.ROUND_ROBIN else draws.progress_of(event)


def _without_stale(event: Snapshot) -> Snapshot:
    """Drops the tables that no longer follow from the results, again if that takes back a leaver's bye."""
    while True:
        sound = _progress_of(event).sound
        rounds = tuple(
            replace(each, tables=tuple(table for table in each.tables if table.slot in sound))
            for each in event.rounds
        )
        if rounds == event.rounds:
            return event
        event = replace(event, rounds=rounds)


def _without_those_out(event: Snapshot, missed: Missed) -> Snapshot:
    """Drops each table with someone who had no life left. Those still in have a bye in place of its loss."""
    left = {entrant.id: event.plan.lives for entrant in event.entrants}
    rounds = []
    for each in event.rounds:
        tables = tuple(table for table in each.tables if all(left[one] > 0 for one in table.entrants))
        gone = {one.id for one in event.entrants if one.last_round is not None} - each.drawn
        due = (one for one in left if left[one] > 0 and one not in gone and (one, each.number) not in missed)
        kept = replace(each, tables=tables, byes=draws.unseated(due, tables))
        for entrant, results in round_results_of(replace(event, rounds=(kept,))).items():
            left[entrant] -= sum(result.lost for result in results) + ((entrant, each.number) in missed)
        rounds.append(kept)
    return replace(event, rounds=tuple(rounds))


def _drawn_anew(mended: Snapshot) -> list[Table]:
    """The positions that can be played in the last round: none of a later stage than it had. Groups stand."""
    last = mended.rounds[-1]
    progress = _progress_of(mended)
    busy = {entrant for table in last.tables for entrant in table.entrants}
    reached = max(
        (progress.sound[table.slot] for table in last.tables), default=min(progress.ready, default=0)
    )
    ready = (table for stage in sorted(progress.ready) if stage <= reached for table in progress.ready[stage])
    return [table for table in ready if busy.isdisjoint(table.entrants) and not is_group(table.slot)]


def _paired_anew(event: Snapshot, missed: Missed) -> Sequence[Table]:
    """Pairs those still in who have no table in the last round."""
    *earlier, last = event.rounds
    busy = {entrant for table in last.tables for entrant in table.entrants}
    entrants = tuple(
        replace(entrant, last_round=len(earlier))
        if entrant.id in busy or (entrant.id, last.number) in missed or entrant.last_round is not None
        else entrant
        for entrant in event.entrants
    )
    draw = lives.next_round(replace(event, entrants=entrants, rounds=tuple(earlier)))
    return draw.tables if draw else ()


def _with_tables(event: Snapshot, number: int, tables: Sequence[Table]) -> Snapshot:
    rounds = (replace(each, tables=tuple(tables)) if each.number == number else each for each in event.rounds)
    return replace(event, rounds=tuple(rounds))


def _cut(event: Snapshot, last: int) -> Snapshot:
    """Up to round `last`. Whoever left after it stays gone."""
    entrants = (
        replace(each, last_round=last) if (each.last_round or 0) > last else each for each in event.entrants
    )
    return replace(event, entrants=tuple(entrants), rounds=event.rounds[:last])


def _with_byes(event: Snapshot, missed: Missed, *, after: int) -> Snapshot:
    """Lists those still in who have no table. Whoever has left gains no bye."""
    out_in = {row.entrant: row.out_in for row in catalog.standings(event)}
    if event.plan.format == Format.ROUND_ROBIN:
        after = max(after, league.League(event).matchdays)
        out_in |= dict.fromkeys(league.progress_of(event).left_behind, 0)

    def byes(each: Round) -> tuple[int, ...]:
        still_in = (
            entrant.id
            for entrant in event.entrants
            if (entrant.last_round is None or entrant.id in each.byes)
            and (entrant.id, each.number) not in missed
            and ((end := out_in[entrant.id]) is None or end >= each.number)
        )
        return draws.unseated(still_in, each.tables)

    rounds = (replace(each, byes=byes(each)) if each.number > after else each for each in event.rounds)
    return replace(event, rounds=tuple(rounds))


def _changes(original: Snapshot, mended: Snapshot) -> tuple[Change, ...]:
    changes = []
    for old in original.rounds:
        tables = mended.rounds[old.number - 1].tables if old.number <= len(mended.rounds) else ()
        had, has = set(old.tables), set(tables)
        new = [table for table in tables if table not in had]
        for index, table in enumerate(old.tables):
            if table not in has:
                heir = next((each for each in new if _succeeds(each, table)), None)
                if heir:
                    new.remove(heir)
                changes.append(Change(round_number=old.number, table_index=index, before=table, after=heir))
        changes += [
            Change(round_number=old.number, table_index=None, before=None, after=table) for table in new
        ]
    return tuple(changes)


def _in_order(original: Snapshot, mended: Snapshot, changes: Sequence[Change]) -> Snapshot:
    last = mended.rounds[-1]
    turns = {table: index for index, table in enumerate(original.rounds[last.number - 1].tables)}
    turns |= {each.after: each.table_index for each in changes if each.after and each.table_index is not None}
    return _with_tables(mended, last.number, sorted(last.tables, key=lambda table: turns.get(table, inf)))


def _succeeds(new: Table, old: Table) -> bool:
    """Whether it has the same position, or without positions, someone in common."""
    return new.slot == old.slot if new.slot else not set(new.entrants).isdisjoint(old.entrants)
