"""Whoever has played no match is placed below all who have."""

from dataclasses import replace

from tournaments.formats.snapshot import Snapshot, Standing


def absentees_last(event: Snapshot, rows: list[Standing], *, waiting: bool) -> list[Standing]:
    """Also says who may stand on a podium. The disqualified stay at the very foot.

    With `waiting`, someone who is still in and has missed nothing keeps their place: their first match is
    yet to come, or everyone in their way has dropped out.
    """
    played, came, missed = set[int](), set[int](), set[int]()
    for each in event.rounds:
        for table in each.tables:
            if table.places:
                present = set(table.entrants).difference(table.absent)
                (played if len(present) > 1 else came).update(present)
                missed.update(table.absent)
    if event.plan.lenient_absence:
        played = {row.entrant for row in rows}
    missed |= {each.id for each in event.entrants if each.last_round is not None}
    blameless = {row.entrant for row in rows if waiting and row.out_in is None} - missed
    disqualified = {each.id for each in event.entrants if each.disqualified}
    kept, honoured = played | blameless, (played | (blameless & came)) - disqualified
    honoured -= _deserters(event) & {row.entrant for row in rows if row.out_in is not None}
    rows = sorted(rows, key=lambda row: (row.entrant in disqualified, row.entrant not in kept))
    return [
        replace(row, place=place, on_podium=place <= 3 and row.entrant in honoured)
        for place, row in enumerate(rows, 1)
    ]


def _deserters(event: Snapshot) -> set[int]:
    """Those of a last table to which nobody came. They got that far, but it has no winner to honour."""
    tables = event.rounds[-1].tables if event.rounds and not event.plan.lenient_absence else ()
    return {entrant for table in tables if table.absent == table.entrants for entrant in table.entrants}
