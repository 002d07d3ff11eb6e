"""What is left of an event that is finished on its standings."""

from dataclasses import replace

from tournaments.formats import catalog
from tournaments.formats.knockout import draws
from tournaments.formats.snapshot import Format, Round, Snapshot, Table


def who_played(event: Snapshot) -> set[int]:
    played = (table for each in event.rounds for table in each.tables if _was_played(table))
    return {entrant for table in played for entrant in table.entrants if entrant not in table.absent}


def cut_short(event: Snapshot) -> Snapshot:
    """Tables with no result go. So does a round in which nobody played, where its bye could win a point."""
    if catalog.is_over(event):
        return event
    rounds = list(event.rounds)
    while rounds and not _counts(event, rounds[-1]):
        rounds.pop()
    entrants = (
        replace(each, last_round=len(rounds)) if (each.last_round or 0) > len(rounds) else each
        for each in event.entrants
    )
    return Snapshot(
        plan=replace(event.plan, cut_short=True),
        entrants=tuple(entrants),
        rounds=tuple(_as_decided(event, each) for each in rounds),
    )


def _counts(event: Snapshot, last: Round) -> bool:
    decided = [table for table in last.tables if table.places]
    if event.plan.format in (*draws.FORMATS, Format.ROUND_ROBIN) or len(decided) == len(last.tables):
        return bool(decided)
    return any(map(_was_played, decided))


def _was_played(table: Table) -> bool:
    return bool(table.places) and len(table.entrants) - len(table.absent) > 1


def _as_decided(event: Snapshot, drawn: Round) -> Round:
    """In lives, those who lose their table have a bye, since a round with neither costs a life."""
    unplayed = [entrant for table in drawn.tables if not table.places for entrant in table.entrants]
    return Round(
        number=drawn.number,
        tables=tuple(table for table in drawn.tables if table.places),
        byes=(*drawn.byes, *unplayed) if event.plan.format == Format.LIVES else drawn.byes,
    )
