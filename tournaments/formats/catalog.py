"""The front door: every question about a tournament's format is asked here."""

from itertools import pairwise
from math import isfinite
from typing import Protocol

from games.rules.errors import RuleError
from games.rules.wording import gettext_noop
from tournaments.formats import league
from tournaments.formats.knockout import draws, large_tables
from tournaments.formats.pairing import lives, round_robin, swiss
from tournaments.formats.snapshot import MAX_ENTRANTS, Format, Plan, Round, Snapshot, Standing
from tournaments.formats.standings.absence import absentees_last

MAX_ROUNDS = 30
MAX_MATCHDAYS = 100
LEGS = (1, 2)
PLAY_OFFS = (0, 2, 4, 8)
MAX_LIVES = 10
MAX_GROUP_SIZE = 32
MAX_PLACE_POINTS = 1000


class BadPlan(RuleError):
    """A plan that can't be played, or not by this many."""


class System(Protocol):
    """What each format's module offers."""

    def next_round(self, event: Snapshot) -> Round | None: ...
    def standings(self, event: Snapshot) -> list[Standing]: ...
    def needs_winner(self, event: Snapshot, slot: str) -> bool: ...
    def rounds_expected(self, event: Snapshot) -> int | None: ...


SYSTEMS: dict[Format, System] = {
    Format.SWISS: swiss,
    Format.ROUND_ROBIN: league,
    Format.LIVES: lives,
    **dict.fromkeys(draws.FORMATS, draws),
}


def check(plan: Plan, entrants: int) -> None:
    """Raise `BadPlan` unless a field of this size can play the plan."""
    if not 2 <= entrants <= MAX_ENTRANTS:
        raise BadPlan(gettext_noop("A tournament needs from 2 to %(most)s entrants."), most=MAX_ENTRANTS)
    if plan.table_size > 2 and plan.format not in (Format.SWISS, Format.KNOCKOUT):
        raise BadPlan(gettext_noop("Tables of three or more can only play a Swiss or a knockout."))
    if plan.format == Format.SWISS and plan.rounds is not None and not 1 <= plan.rounds <= MAX_ROUNDS:
        raise BadPlan(gettext_noop("A Swiss has from 1 to %(most)s rounds."), most=MAX_ROUNDS)
    if plan.format == Format.LIVES and not 1 <= plan.lives <= MAX_LIVES:
        raise BadPlan(gettext_noop("Entrants can have from 1 to %(most)s lives."), most=MAX_LIVES)
    if plan.format == Format.GROUPS_KNOCKOUT and not 2 <= plan.group_size <= MAX_GROUP_SIZE:
        raise BadPlan(gettext_noop("A group has from 2 to %(most)s entrants."), most=MAX_GROUP_SIZE)
    if plan.format == Format.GROUPS_KNOCKOUT and not 1 <= plan.advancing <= plan.group_size:
        raise BadPlan(gettext_noop("From 1 to %(most)s can go on from each group."), most=plan.group_size)
    if plan.format == Format.KNOCKOUT and plan.table_size > 2 and not 1 <= plan.advancing < plan.table_size:
        raise BadPlan(gettext_noop("From 1 to %(most)s can go on from each table."), most=plan.table_size - 1)
    if plan.format == Format.ROUND_ROBIN:
        _check_league(plan, entrants)
    if plan.place_points:
        check_place_points(plan.place_points, plan.table_size)


def _check_league(plan: Plan, entrants: int) -> None:
    if plan.legs not in LEGS:
        raise BadPlan(gettext_noop("A league has one leg or two."))
    if plan.rounds is not None and not 1 <= plan.rounds <= MAX_MATCHDAYS:
        raise BadPlan(gettext_noop("A league can be set from 1 to %(most)s matchdays."), most=MAX_MATCHDAYS)
    if plan.play_off not in PLAY_OFFS:
        raise BadPlan(gettext_noop("A play-off is for the best 2, 4 or 8."))
    if plan.play_off > entrants:
        raise BadPlan(
            gettext_noop("A play-off of %(size)s needs at least %(size)s entrants."), size=plan.play_off
        )


def check_place_points(points: tuple[float, ...], table_size: int) -> None:
    if len(points) != table_size:
        raise BadPlan(gettext_noop("Give points for each of the %(places)s places."), places=table_size)
    if not all(isfinite(each) and 0 <= each <= MAX_PLACE_POINTS for each in points):
        raise BadPlan(gettext_noop("A place is worth from 0 to %(most)s points."), most=MAX_PLACE_POINTS)
    if points[0] == points[-1] or any(better < worse for better, worse in pairwise(points)):
        raise BadPlan(gettext_noop("The points must go down from the first place to the last."))


def next_round(event: Snapshot) -> Round | None:
    """The next draw, once every table so far is decided, or None when the tournament is over."""
    return None if event.plan.cut_short else SYSTEMS[event.plan.format].next_round(event)


def calendar(event: Snapshot) -> tuple[Round, ...]:
    """Every matchday that a round robin has yet to draw, at once. Its play-off comes from `next_round`."""
    return tuple(round_robin.rounds_to_come(league.League(event).regular))


def is_over(event: Snapshot) -> bool:
    """In lives, finding out can take as long as a draw."""
    if not all(table.places for each in reversed(event.rounds) for table in each.tables):
        return False
    if event.plan.cut_short:
        return True
    return not (swiss.has_rounds_left(event) if event.plan.format == Format.SWISS else next_round(event))


def standings(event: Snapshot) -> list[Standing]:
    """Every entrant, best first. A table with no result yet counts for nothing."""
    by_points = event.plan.format in (Format.SWISS, Format.ROUND_ROBIN)
    rows = SYSTEMS[event.plan.format].standings(event)
    return absentees_last(event, rows, waiting=not ((by_points or event.plan.cut_short) and is_over(event)))


def needs_winner(event: Snapshot, slot: str) -> bool:
    """Whether a table in this slot may not end level."""
    return SYSTEMS[event.plan.format].needs_winner(event, slot)


def going_on(plan: Plan, slot: str, size: int) -> int | None:
    """How many go on from a table of this size, or None where it may end level."""
    if plan.format == Format.KNOCKOUT and plan.table_size > 2:
        return large_tables.going_on(plan, slot, size)
    return 1 if needs_winner(Snapshot(plan=plan, entrants=()), slot) else None


def rounds_expected(event: Snapshot) -> int | None:
    """How many rounds there will be, or None where that depends on the results."""
    return len(event.rounds) if event.plan.cut_short else SYSTEMS[event.plan.format].rounds_expected(event)
