"""What each round brought each entrant: the points, the opponents and how it came about."""

from enum import StrEnum
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from tournaments.formats.snapshot import Plan, Snapshot, Table


class Kind(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    #: Won because no opponent came.
    WALKOVER = "walkover"
    #: Lost by not coming.
    ABSENT = "absent"
    #: Missed before a late entry.
    UNPLAYED = "unplayed"
    #: Missed after leaving the tournament.
    WITHDRAWN = "withdrawn"
    #: Counts for nobody, because one side left a league early.
    VOID = "void"


class RoundResult(NamedTuple):
    round: int
    kind: Kind
    points: float = 0
    opponents: tuple[int, ...] = ()
    #: Their game score less their opponents' average one.
    difference: float = 0
    #: Whether they were absent, or anyone finished above them.
    lost: bool = False
    #: Whether all who played ended level.
    drawn: bool = False
    #: Where they finished at the table, if they played.
    place: int | None = None


class _Share(NamedTuple):
    """A seat's part of a `RoundResult`, whoever sits there."""

    kind: Kind
    points: float = 0
    difference: float = 0
    lost: bool = False
    drawn: bool = False
    place: int | None = None


RoundResults = dict[int, list[RoundResult]]


def points_by_place(plan: Plan) -> tuple[float, ...]:
    """The points for each place at a full table."""
    return plan.place_points or (1, 0)


def round_results_of(event: Snapshot, *, bye_points: float | None = None) -> RoundResults:
    """Each entrant's decided tables in order, and their byes if those have a value."""
    scale = points_by_place(event.plan)
    results: RoundResults = {entrant.id: [] for entrant in event.entrants}
    for round_ in event.rounds:
        for table in round_.tables:
            _add_table(results, round_.number, table, scale)
        if bye_points is not None:
            for entrant in round_.byes:
                results[entrant].append(RoundResult(round_.number, Kind.BYE, bye_points))
    return results


def without_results_of(leavers: set[int], results: RoundResults) -> RoundResults:
    """Their matches stay in the working, and are worth nothing to either side."""
    if not leavers:
        return results
    return {
        entrant: [
            each
            if entrant not in leavers and leavers.isdisjoint(each.opponents)
            else RoundResult(each.round, Kind.VOID, opponents=each.opponents)
            for each in own
        ]
        for entrant, own in results.items()
    }


def _add_table(results: RoundResults, number: int, table: Table, scale: tuple[float, ...]) -> None:
    if table.places is None:
        return
    seated = table.entrants
    absent = tuple(map(seated.index, table.absent))
    shares = _shares(table.places, table.scores, absent, scale)
    for seat, (kind, points, difference, lost, drawn, place) in enumerate(shares):
        others = seated[:seat] + seated[seat + 1 :]
        if absent and kind is Kind.PLAYED:
            others = tuple(other for other in others if other not in table.absent)
        results[seated[seat]].append(
            RoundResult(number, kind, points, others, difference, lost, drawn, place)
        )


# A large round robin has 130,000 tables, but few different results.
@lru_cache(maxsize=4096)
def _shares(
    places: tuple[int, ...], scores: tuple[int, ...] | None, absent: tuple[int, ...], scale: tuple[float, ...]
) -> tuple[_Share, ...]:
    present = [seat for seat in range(len(places)) if seat not in absent]
    worth = _stretched(scale, len(places))

    def share(seat: int) -> _Share:
        if seat in absent:
            return _Share(Kind.ABSENT, lost=True)
        others = [other for other in present if other != seat]
        if not others:
            return _Share(Kind.WALKOVER, worth[0])
        above = sum(places[other] < places[seat] for other in others)
        level = sum(places[other] == places[seat] for other in present)
        difference = scores[seat] - fmean(scores[other] for other in others) if scores else 0
        points = fmean(worth[above : above + level])
        return _Share(Kind.PLAYED, points, difference, above > 0, level == len(present), above + 1)

    return tuple(map(share, range(len(places))))


def _stretched(scale: tuple[float, ...], size: int) -> list[float]:
    """The scale read at `size` even steps, so that first and last are worth the same at any table."""
    worth = []
    for place in range(size - 1):
        index, part = divmod(place * (len(scale) - 1), size - 1)
        worth.append(scale[index] + (scale[index + 1] - scale[index]) * part / (size - 1))
    return [*worth, scale[-1]]
