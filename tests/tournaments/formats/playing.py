"""Plays pure events with made-up results."""

from dataclasses import replace
from random import Random

from tournaments.formats import catalog
from tournaments.formats.snapshot import Entrant, Plan, Round, Snapshot, Table


def event_with(system, size, *rounds, **plan):
    """Ids are the seeds. Each round is a list of tables, in which a lone id is a bye."""
    return Snapshot(
        plan=Plan(format=system, **plan),
        entrants=tuple(Entrant(id=seed, seed=seed) for seed in range(1, size + 1)),
        rounds=tuple(
            Round(
                number=number,
                tables=tuple(each for each in tables if isinstance(each, Table)),
                byes=tuple(each for each in tables if isinstance(each, int)),
            )
            for number, tables in enumerate(rounds, 1)
        ),
    )


def finished(*entrants, **fields):
    """A table that ended in the order given."""
    return Table(entrants=entrants, **{"places": tuple(range(1, len(entrants) + 1)), **fields})


def with_entrant(event, entrant, **changes):
    entrants = tuple(replace(each, **changes) if each.id == entrant else each for each in event.entrants)
    return replace(event, entrants=entrants)


def play_round(event, drawn, lot):
    tables = []
    for table in drawn.tables:
        size = len(table.entrants)
        tables.append(replace(table, places=tuple(lot.sample(range(1, size + 1), size))))
    return replace(event, rounds=(*event.rounds, replace(drawn, tables=tuple(tables))))


def play_out(event, seed=0):
    lot = Random(seed)
    while drawn := catalog.next_round(event):
        event = play_round(event, drawn, lot)
    return event


def tables_of(event):
    return [table for round_ in event.rounds for table in round_.tables]


def by_entrant(event):
    return {standing.entrant: standing for standing in catalog.standings(event)}
