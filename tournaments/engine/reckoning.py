"""What follows from a tournament's results, for its pages and its exports alike."""

from functools import cached_property

from tournaments.engine import absence
from tournaments.formats import bracket, catalog
from tournaments.formats.knockout.groups import Groups
from tournaments.formats.league import League
from tournaments.formats.pairing import round_robin
from tournaments.formats.snapshot import Format, Round, Snapshot, Standing
from tournaments.formats.standings.absence import absentees_last


class Reckoning:
    """Its parts are worked out when first asked for."""

    def __init__(self, event: Snapshot) -> None:
        self.event = event

    @cached_property
    def standings(self) -> list[Standing]:
        return catalog.standings(self.event) if self.event.rounds else []

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {each.entrant: each for each in self.standings}

    @cached_property
    def league(self) -> League | None:
        return League(self.event) if self.event.plan.format == Format.ROUND_ROBIN else None

    @property
    def is_at_play_off(self) -> bool:
        return bool(self.league and self.league.is_at_play_off)

    @cached_property
    def league_table(self) -> list[Standing]:
        """The standings, as they would be with no play-off."""
        if not (self.league and self.is_at_play_off):
            return self.standings
        return absentees_last(self.event, self.league.table, waiting=True)

    @cached_property
    def qualifiers(self) -> list[int]:
        """Who is in a league's play-off, or would be now. Best first."""
        plan = self.event.plan
        has_one = self.is_at_play_off or (plan.play_off and not plan.cut_short)
        return self.league.qualifiers if self.league and has_one else []

    @cached_property
    def groups(self) -> dict[str, list[Standing]]:
        return bracket.group_standings(self.event) if self.event.rounds else {}

    @cached_property
    def brackets(self) -> list[bracket.Bracket]:
        return bracket.brackets(self.event) if self.event.rounds else []

    @cached_property
    def rounds_expected(self) -> int | None:
        return catalog.rounds_expected(self.event)

    @cached_property
    def in_group(self) -> dict[int, tuple[str, Standing]]:
        """Each entrant's group, and their standing in it."""
        return {each.entrant: (name, each) for name, group in self.groups.items() for each in group}

    @cached_property
    def early_leavers(self) -> set[int]:
        """Those whose league matches count for nobody."""
        if self.event.plan.format == Format.GROUPS_KNOCKOUT and self.event.rounds:
            return Groups(self.event).early_leavers
        return round_robin.early_leavers(self.league.regular) if self.league else set()

    @cached_property
    def awaited(self) -> set[int]:
        """Those who are away, and would have a round to play if they came back."""
        return absence.missed(self.event, self.standings)

    @cached_property
    def is_short_of_players(self) -> bool:
        return absence.is_short_of_players(self.event)

    @cached_property
    def has_draws(self) -> bool:
        """Whether any match has ended level."""
        tables = (table for each in self.event.rounds for table in each.tables)
        return any(table.places == (1, 1) and not table.absent for table in tables)

    def was_cut_off(self, round_: Round) -> bool:
        """Whether its byes may be tables that an early finish left unplayed, which must cost no life."""
        plan = self.event.plan
        return plan.cut_short and plan.format == Format.LIVES and round_.number == len(self.event.rounds)
