"""Reads a stored tournament into the plain values that the formats work on."""

from collections import defaultdict
from collections.abc import Sequence

from tournaments.formats import event
from tournaments.models import Entrant, Place, Table, Tournament


def event_of(tournament: Tournament) -> event.Event:
    field = tournament.entrants.filter(first_round__isnull=False).order_by("seed")
    # One query, so that a result or a draw that arrives meanwhile is seen whole or not at all.
    places = Place.objects.filter(round__tournament=tournament).select_related("round", "table")
    rounds: defaultdict[int, defaultdict[Table | None, list[Place]]] = defaultdict(lambda: defaultdict(list))
    for place in places.order_by("round__number", "table__number", "side", "id"):
        rounds[place.round.number][place.table].append(place)
    return event.Event(
        plan=tournament.plan,
        entrants=tuple(map(_entrant, field)),
        rounds=tuple(
            event.Round(
                number=number,
                tables=tuple(_table(table, seated) for table, seated in tables.items() if table),
                byes=tuple(place.entrant_id for place in tables.get(None, ())),
            )
            for number, tables in rounds.items()
        ),
    )


def table_of(table: Table) -> event.Table:
    return _table(table, list(Place.objects.filter(table=table)))


def _entrant(entrant: Entrant) -> event.Entrant:
    assert entrant.seed
    assert entrant.first_round
    return event.Entrant(
        id=entrant.pk,
        seed=entrant.seed,
        first_round=entrant.first_round,
        last_round=entrant.last_round,
        disqualified=entrant.status == Entrant.Status.DISQUALIFIED,
    )


def _table(table: Table, seated: Sequence[Place]) -> event.Table:
    scored = any(each.score is not None for each in seated)
    return event.Table(
        entrants=tuple(each.entrant_id for each in seated),
        slot=table.slot,
        places=tuple(each.place for each in seated if each.place) or None,
        scores=tuple(each.score or 0 for each in seated) if scored else None,
        absent=tuple(each.entrant_id for each in seated if each.absent),
        remark=table.remark,
    )
