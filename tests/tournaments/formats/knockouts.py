"""Plays events with chosen results. Each entrant's id is their seed, and the better one wins by default."""

from dataclasses import replace

from tournaments.formats.catalog import next_round


def by_seed(table):
    return finishing(table, *sorted(table.entrants))


def finishing(table, *order):
    return replace(table, places=tuple(order.index(entrant) + 1 for entrant in table.entrants))


def drawn(event):
    return replace(event, rounds=(*event.rounds, next_round(event)))


def decided(event, result=by_seed):
    last = event.rounds[-1]
    tables = tuple(table if table.places else result(table) for table in last.tables)
    return replace(event, rounds=(*event.rounds[:-1], replace(last, tables=tables)))


def played(event, rounds=1, result=by_seed):
    for _ in range(rounds):
        event = decided(drawn(event), result)
    return event


def played_out(event, result=by_seed):
    event = decided(event, result) if event.rounds else event
    while following := next_round(event):
        event = decided(replace(event, rounds=(*event.rounds, following)), result)
    return event


def without(event, *leavers):
    entrants = tuple(
        replace(entrant, last_round=len(event.rounds)) if entrant.id in leavers else entrant
        for entrant in event.entrants
    )
    return replace(event, entrants=entrants)
