"""A season's table, worked out when read from its events' final places, so that corrections reach it."""

from dataclasses import dataclass
from functools import cache
from math import inf
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from tournaments.models import Entrant, Place, Season, Tournament
from tournaments.roster.people import Person, Roster, roster_of


@dataclass(slots=True)
class SeasonRow:
    person: Person
    #: By event, the best first. Of equal places the earlier comes first.
    places: dict[str, int]
    #: The events whose points are in the total.
    counted: list[str]
    points: int
    #: Those who can't be parted share one.
    place: int = 0

    @property
    def played(self) -> int:
        return len(self.places)

    @property
    def wins(self) -> int:
        return list(self.places.values()).count(1)

    @property
    def merit(self) -> tuple[float, ...]:
        """Points, then the most first places, the most second places, and so on."""
        return -self.points, *self.places.values(), inf


class Result(NamedTuple):
    place: int
    points: int
    counts: bool


@dataclass(frozen=True, slots=True)
class SeasonTable:
    season: Season
    roster: Roster
    #: The events that have ended, in order.
    events: list[Tournament]
    rows: list[SeasonRow]

    @property
    def leaders(self) -> list[SeasonRow]:
        return [row for row in self.rows if row.place == 1]

    def result(self, row: SeasonRow, event: Tournament) -> Result | None:
        place = row.places.get(event.pk)
        return Result(place, self.season.points_for(place), event.pk in row.counted) if place else None


def table_of(season: Season) -> SeasonTable:
    """In five queries. It holds nothing that a visitor to the season's page may not see."""
    roster = roster_of(season)
    events = [event for event in roster.events if event.status == Tournament.Status.FINISHED]
    ended, left_out = [event.pk for event in events], _without_points(season)
    worth = cache(season.points_for)
    rows = []
    for person in roster.people:
        entries = filter(None, map(person.entries.get, ended))
        results = [
            (each.event, each.place) for each in entries if each.place and each.entrant not in left_out
        ]
        if places := dict(sorted(results, key=itemgetter(1))):
            points = sum(map(worth, list(places.values())[: season.best_of]))
            rows.append(SeasonRow(person, places, list(places)[: season.best_of], points))
    rows.sort(key=lambda row: row.merit)
    first_with: dict[tuple[float, ...], int] = {}
    for number, row in enumerate(rows, 1):
        row.place = first_with.setdefault(row.merit, number)
    return SeasonTable(season, roster, events, rows)


def _without_points(season: Season) -> set[int]:
    """The disqualified have a final place, and so have those who never came to a table."""
    came = Place.objects.filter(entrant=OuterRef("pk"), absent=False, place__isnull=False)
    placed = Entrant.objects.filter(tournament__in=season.shown_events(), final_place__isnull=False)
    found = placed.filter(Q(status=Entrant.Status.DISQUALIFIED) | ~Exists(came))
    return set(found.order_by().values_list("pk", flat=True))
