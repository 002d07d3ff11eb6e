"""Who meets whom on each matchday of a round robin, and who is at home. Entrants are lines, from 0.

Each leg goes through the rounds of the Berger tables. It starts one round later than the leg before, with
home and away changed over, so that most entrants keep alternating and no return match follows at once.
"""

from dataclasses import dataclass
from typing import Self

from tournaments.formats.snapshot import Format, Snapshot


def leg_length(entrants: int) -> int:
    return entrants - 1 + entrants % 2


@dataclass(frozen=True, slots=True)
class Schedule:
    entrants: int
    matchdays: int

    @classmethod
    def of(cls, event: Snapshot) -> Self:
        """A group plays one leg."""
        plan, size = event.plan, len(event.entrants)
        if plan.format != Format.ROUND_ROBIN:
            return cls(size, leg_length(size))
        return cls(size, plan.rounds or plan.legs * leg_length(size))

    @property
    def circle(self) -> int:
        """How many lines turn. In an even field, one more stays still and meets each round's pivot."""
        return leg_length(self.entrants)

    def pairs(self, matchday: int) -> list[tuple[int, int]]:
        """Matchdays count from 1. Home comes first, and in an odd field the pivot rests."""
        circle = self.circle
        leg, day = divmod(matchday - 1, circle)
        turn = (day + leg) % circle
        pivot = turn * (circle + 1) // 2 % circle
        pairs = [((pivot + step) % circle, (pivot - step) % circle) for step in range(1, (circle + 1) // 2)]
        if circle < self.entrants:
            pairs.insert(0, (pivot, circle) if self._pivot_is_at_home(turn) else (circle, pivot))
        return [(away, home) for home, away in pairs] if leg % 2 else pairs

    def meetings(self, one: int, other: int) -> list[int]:
        """The matchdays on which two lines meet."""
        circle = self.circle
        low, high = sorted((one, other))
        turn = low + (low if high == circle else high)
        days = (leg * circle + (turn - leg) % circle + 1 for leg in range(self.matchdays // circle + 1))
        return [day for day in days if day <= self.matchdays]

    def matches_of(self, line: int) -> int:
        return sum(len(self.meetings(line, other)) for other in range(self.entrants) if other != line)

    def _pivot_is_at_home(self, turn: int) -> bool:
        """Over whole legs, as in the Berger tables.

        Otherwise, a stretch of rounds has no return matches to even it out. It is even in itself if the line
        that stays still is at home in the first of them, and alternates.
        """
        legs, more = divmod(self.matchdays, self.circle)
        if not more:
            return turn % 2 == 0
        first = legs + more if legs % 2 else legs
        return (turn - first) % self.circle % 2 == 1
