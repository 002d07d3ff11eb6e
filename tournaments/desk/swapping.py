"""What the desk shows of a swap: who can be moved, and where it would leave them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.desk.facts import of_stage, of_table
from tournaments.engine import reseating
from tournaments.engine.stages import UNDER_WAY, require
from tournaments.formats import snapshot, swaps
from tournaments.formats.lines import has_lines
from tournaments.models import Tournament
from tournaments.reading.board import Board
from tournaments.reading.listed import Listed
from tournaments.reading.tables import named_places, seated_tables
from tournaments.seen import Facts


@dataclass(frozen=True, slots=True)
class Seating:
    #: The table's, or None for those with a bye.
    number: int | None
    entrants: list[Listed]


@dataclass(frozen=True, slots=True)
class Preview:
    seatings: list[Seating]
    warnings: list[str]


def choices(board: Board, *, beside: int | None) -> list[Seating]:
    """Those who can be moved, by table. `beside` is the one chosen so far, whose own table is no choice."""
    require(board.tournament, *UNDER_WAY)
    if (current := board.current) is None or all(table.places for table in current.tables):
        raise Refusal("no_round", _("No round is under way. Draw one first."))
    playing = set(reseating.in_play(board.tournament).values_list("places__entrant", flat=True))
    movable = swaps.movable(board.event) - playing - {beside}
    numbers = (meeting.number for meeting in board.meetings(current))
    drawn = zip(numbers, (table.entrants for table in current.tables), strict=True)
    found = [
        Seating(number, [board.entrants[each] for each in entrants if each in movable])
        for number, entrants in (*drawn, (None, current.byes))
        if movable.intersection(entrants) and (number is None or beside not in entrants)
    ]
    if len(found) >= (1 if beside else 2):
        return found
    if current.number > 1 and has_lines(board.event.plan):
        raise Refusal("bad_swap", swaps.why_bound(board.event).translated(_))
    raise Refusal(
        "bad_swap", _("A swap takes two tables, or a table and a bye, that are still to be played.")
    )


def preview(board: Board, one: int, other: int) -> Preview:
    after = reseating.checked_swap(board.tournament, board.event, one, other)
    coming = reseating.changes(board.tournament, board.event, after)[1]
    seatings = [
        Seating(number, [board.entrants[each] for each in coming[number].entrants]) for number in coming
    ]
    if resting := [board.entrants[each] for each in (one, other) if each in after.rounds[-1].byes]:
        seatings.append(Seating(None, resting))
    return Preview(seatings, list(_warnings(after, coming, resting)))


def _warnings(
    after: snapshot.Snapshot, coming: dict[int, snapshot.Table], resting: Sequence[Listed]
) -> Iterator[str]:
    clubs = {each.id: each.club for each in after.entrants}
    for number, table in coming.items():
        if table.remark == "rematch":
            yield _("Table %(number)s would be a rematch.") % {"number": number}
        if any(clubs[one] and clubs[one] == clubs[other] for one, other in combinations(table.entrants, 2)):
            yield _("Club mates would meet at table %(number)s.") % {"number": number}
    for entrant in resting:
        if any(entrant.pk in each.byes for each in after.rounds[:-1]):
            yield _("%(name)s has had a bye already.") % {"name": entrant}


def facts_of(tournament: Tournament, entrants: Sequence[int]) -> Facts:
    """Where each of the two is now."""
    facts = of_stage(tournament)
    for place in named_places().filter(round=tournament.rounds.last(), entrant__in=entrants):
        if place.table_id:
            facts |= of_table(seated_tables().get(pk=place.table_id))
        else:
            facts[place.round_id, place.entrant_id] = _("%(name)s now has a bye.") % {"name": place.entrant}
    return facts
