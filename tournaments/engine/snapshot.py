"""Reads a stored tournament into the plain values that the formats work on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.names import fold
from tournaments.formats import snapshot
from tournaments.models import Entrant, Place, Table, Tournament


class _Row(NamedTuple):
    """A place, with its table's columns. Thousands are read at a time, and models would be slow."""

    round: int
    table: int | None
    slot: str
    remark: str
    entrant: int
    place: int | None
    score: int | None
    absent: bool


def snapshot_of(tournament: Tournament) -> snapshot.Snapshot:
    field = tournament.entrants.filter(first_round__isnull=False).order_by("seed")
    entrants = field.values("id", "seed", "first_round", "last_round", "away", "line", "status", "club")
    rounds: defaultdict[int, defaultdict[int | None, list[_Row]]] = defaultdict(lambda: defaultdict(list))
    # One query, so that a result or a draw that arrives meanwhile is seen whole or not at all.
    for row in _rows(Place.objects.filter(round__tournament=tournament)):
        rounds[row.round][row.table].append(row)
    return snapshot.Snapshot(
        plan=tournament.plan,
        entrants=tuple(_entrant(**row) for row in entrants),
        rounds=tuple(
            snapshot.Round(
                number=number,
                tables=tuple(_table(seated) for table, seated in tables.items() if table),
                byes=tuple(row.entrant for row in tables.get(None, ())),
            )
            # A league that was finished early can have a matchday with nothing left in it.
            for number in range(1, max(rounds, default=0) + 1)
            for tables in [rounds[number]]
        ),
    )


def table_of(table: Table) -> snapshot.Table:
    return _table(list(_rows(Place.objects.filter(table=table))))


def _rows(places: QuerySet[Place]) -> Iterator[_Row]:
    where = ("round__number", "table__number")
    columns = (*where, "table__slot", "table__remark", "entrant", "place", "score", "absent")
    return map(_Row._make, places.order_by(*where, "side", "id").values_list(*columns))


def _entrant(status: str, club: str, **as_stored: Any) -> snapshot.Entrant:
    assert as_stored["seed"]
    return snapshot.Entrant(disqualified=status == Entrant.Status.DISQUALIFIED, club=fold(club), **as_stored)


def _table(seated: Sequence[_Row]) -> snapshot.Table:
    scored = any(each.score is not None for each in seated)
    return snapshot.Table(
        entrants=tuple(each.entrant for each in seated),
        slot=seated[0].slot,
        places=tuple(each.place for each in seated if each.place) or None,
        scores=tuple(each.score or 0 for each in seated) if scored else None,
        absent=tuple(each.entrant for each in seated if each.absent),
        remark=seated[0].remark,
    )
