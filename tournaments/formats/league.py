"""The round robin format: a league, and the play-off that its best may go on to."""

from dataclasses import replace
from functools import cached_property

from tournaments.formats.knockout import draws
from tournaments.formats.knockout.progress import Progress
from tournaments.formats.pairing import round_robin
from tournaments.formats.pairing.schedule import Schedule
from tournaments.formats.snapshot import Entrant, Format, Plan, Round, Snapshot, Standing
from tournaments.formats.standings.absence import absentees_last

#: The slot of every table that is not of the play-off.
SLOT = ""


def is_play_off(round_: Round) -> bool:
    return any(table.slot != SLOT for table in round_.tables)


class League:
    """Takes a round robin apart into two events, each of a simpler kind."""

    def __init__(self, event: Snapshot) -> None:
        self.event = event
        # Not up to the play-off's first table: a correction can leave a round of the play-off with none.
        in_league = (each.number for each in reversed(event.rounds) if each.tables and not is_play_off(each))
        self.matchdays = next(in_league, 0) if event.plan.play_off else len(event.rounds)

    @property
    def is_at_play_off(self) -> bool:
        return self.matchdays < len(self.event.rounds)

    @cached_property
    def regular(self) -> Snapshot:
        """Without the play-off. Its draw follows from this, so nothing that happens in it may show here."""
        if not self.event.plan.play_off:
            return self.event

        def as_then(entrant: Entrant) -> Entrant:
            left_since = self.is_at_play_off and (entrant.last_round or 0) > self.matchdays
            return replace(entrant, last_round=None if left_since else entrant.last_round, disqualified=False)

        entrants = tuple(map(as_then, self.event.entrants))
        return replace(self.event, entrants=entrants, rounds=self.event.rounds[: self.matchdays])

    @cached_property
    def is_over(self) -> bool:
        """Whether every match before the play-off has its result."""
        decided = all(table.places for each in self.regular.rounds for table in each.tables)
        return decided and (self.event.plan.cut_short or not round_robin.next_round(self.regular))

    @cached_property
    def table(self) -> list[Standing]:
        """The standings that the play-off is seeded from."""
        return absentees_last(self.regular, round_robin.standings(self.regular), waiting=not self.is_over)

    @cached_property
    def qualifiers(self) -> list[int]:
        """Who would go on if it ended now, best first. Whoever has left is passed over."""
        staying = {each.id for each in self.regular.entrants if each.last_round is None}
        best = [row.entrant for row in self.table if row.entrant in staying][: self.event.plan.play_off]
        return best if len(best) > 1 else []

    @cached_property
    def play_off(self) -> Snapshot | None:
        """A knockout of the qualifiers, once they are known. Its rounds keep their numbers."""
        if not (self.event.plan.play_off and self.is_over and self.qualifiers):
            return None
        entrants = {each.id: each for each in self.event.entrants}
        return Snapshot(
            plan=Plan(format=Format.KNOCKOUT, third_place=self.event.plan.third_place),
            entrants=tuple(
                replace(entrants[each], seed=seed, line=None) for seed, each in enumerate(self.qualifiers, 1)
            ),
            rounds=(
                *(Round(number=each.number, tables=()) for each in self.regular.rounds),
                *self.event.rounds[self.matchdays :],
            ),
        )


def progress_of(event: Snapshot) -> Progress:
    """Of the play-off, where the better placed in the league is at home. The league's own tables stand."""
    league = League(event)
    progress = draws.progress_of(league.play_off) if league.play_off else Progress()
    for tables in progress.ready.values():
        tables[:] = (
            replace(each, entrants=tuple(sorted(each.entrants, key=league.qualifiers.index)))
            for each in tables
        )
    progress.sound[SLOT] = 0
    progress.left_behind = {each.id for each in event.entrants}.difference(league.qualifiers)
    return progress


def next_round(event: Snapshot) -> Round | None:
    drawn = round_robin.next_round(League(event).regular)
    return drawn if drawn or not event.plan.play_off else draws.round_ready(event, progress_of(event))


def standings(event: Snapshot) -> list[Standing]:
    """The league's figures, in the order of the play-off. Those who got equally far keep the league's."""
    league = League(event)
    if not event.plan.play_off:
        return round_robin.standings(event)
    if not (league.is_at_play_off and league.play_off):
        return league.table
    progress = draws.progress_of(league.play_off)
    out_in = draws.rounds_out(league.play_off, progress)
    rows = {row.entrant: row for row in league.table}
    order = sorted(league.qualifiers, key=progress.staying_power)
    order += [entrant for entrant in rows if entrant not in league.qualifiers]
    return [replace(rows[each], place=place, out_in=out_in.get(each)) for place, each in enumerate(order, 1)]


def needs_winner(event: Snapshot, slot: str) -> bool:
    return slot != SLOT


def rounds_expected(event: Snapshot) -> int:
    league = League(event)
    if not event.plan.play_off:
        return Schedule.of(event).matchdays
    matchdays = league.matchdays if league.is_over else Schedule.of(event).matchdays
    staying = sum(each.last_round is None for each in league.regular.entrants)
    return matchdays + max(min(event.plan.play_off, staying) - 1, 0).bit_length()
