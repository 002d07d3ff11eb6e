"""What an act did, as far as its journal shows, and whether a later one depends on it."""

from collections.abc import Hashable
from functools import cached_property

from django.db.models import Model

from tournaments.engine.journal import Change, CoOrganiser, changes_in
from tournaments.engine.stages import UNDER_WAY, Status
from tournaments.entry.places import BEFORE_THE_START
from tournaments.entry.publishing import WORDS
from tournaments.models import Entrant, Invitation, Journal, Member, Place, Round, Table, Tournament

#: What no draw and no result rests on.
_LABELS: dict[type[Model], set[str]] = {Tournament: set(WORDS), Entrant: {"name", "club"}, Member: {"name"}}
#: When a league's table is played, which is no part of who plays it or how it ends.
_DATES = {"postponed_to", "agreed_at"}


def stage_of(status: str) -> tuple[str, ...]:
    """Publishing and pausing stay within a stage."""
    return next((stage for stage in (BEFORE_THE_START, UNDER_WAY) if status in stage), (status,))


class Act:
    def __init__(self, journal: Journal, latest_round: Round | None) -> None:
        """`latest_round` is None unless there is one that was drawn from the results before it."""
        self.journal, self.entry = journal, journal.entry
        self.changes = changes_in(journal)
        self._latest_round = latest_round

    def of(self, *kinds: type[Model]) -> list[Change]:
        return [each for each in self.changes if each.kind in kinds]

    def changing(self, kind: type[Model], *names: str) -> list[Change]:
        return [
            each
            for each in self.of(kind)
            if any(each.before.get(name) != each.after.get(name) for name in names)
        ]

    @cached_property
    def status_before(self) -> str:
        return next((each.before["status"] for each in self.of(Tournament)), self.journal.status)

    @property
    def changes_stage(self) -> bool:
        return self.journal.status not in stage_of(self.status_before)

    @cached_property
    def tables(self) -> set[int]:
        """The ids of those whose seats or result it changed."""
        seats = (row.get("table_id") for each in self.of(Place) for row in (each.before, each.after))
        changed = {each.pk for each in self.of(Table) if not each.fields <= _DATES}
        return changed | {pk for pk in seats if pk}

    @cached_property
    def changes_rounds(self) -> bool:
        """Whether it drew one or took one back. To move a matchday is neither."""
        return bool(self.changing(Round, "number"))

    @cached_property
    def leavers(self) -> set[int]:
        return {each.pk for each in self.changing(Entrant, "last_round")}

    @cached_property
    def is_turning_point(self) -> bool:
        """Whether it rests on all that came before, as all that comes after rests on it."""
        if self.only_labels or self.only_switches:
            return False
        changes_terms = self.journal.status in BEFORE_THE_START and bool(self.of(Tournament))
        has_ended = self.journal.status == Status.FINISHED
        return self.changes_stage or self.changes_rounds or changes_terms or has_ended

    @cached_property
    def reseats(self) -> bool:
        """Whether it changed who meets whom, in this round or in those to come."""
        return bool(
            self.changing(Place, "entrant_id", "table_id")
            or self.changing(Entrant, "seed", "line", "first_round")
            or self.changing(Tournament, "format_options")
        )

    def holds_up(self, later: "Act") -> bool:
        """Whether that one has to be undone first."""
        if later.is_turning_point:
            return not self.only_labels or self._overlaps(later)
        if self.is_turning_point and later.only_switches:
            return False
        if self.is_turning_point and not later.only_labels:
            return True
        if later.leavers & self._given_a_result:
            return True  # But for this result, their leaving would have been a walkover.
        return self._overlaps(later) or self._shapes_the_draw_of(later) or later._shapes_the_draw_of(self)

    def _shapes_the_draw_of(self, other: "Act") -> bool:
        if self._rewrites_the_past and other._rewrites_the_past:
            return True
        return other.reseats and bool(self.reseats or self.leavers or self._rewrites_the_past)

    def _overlaps(self, other: "Act") -> bool:
        return not self._written.isdisjoint(other._written)

    @cached_property
    def _written(self) -> set[Hashable]:
        fields = {(each.kind, each.pk, name) for each in self.changes for name in each.fields}
        return {*fields, *self.tables, *(each.kind for each in self.of(CoOrganiser))}

    @cached_property
    def _given_a_result(self) -> set[int]:
        placed = self.changing(Place, "place")
        return {each.row["entrant_id"] for each in placed if not each.before.get("place")}

    @cached_property
    def _rewrites_the_past(self) -> bool:
        latest = self._latest_round
        return latest is not None and any(each.row["round_id"] != latest.pk for each in self.of(Place))

    @cached_property
    def only_labels(self) -> bool:
        return all(
            each.kind in (CoOrganiser, Invitation) or each.fields <= _LABELS.get(each.kind, set())
            for each in self.changes
        )

    @cached_property
    def only_switches(self) -> bool:
        """Publishing, pausing or resuming."""
        written = [(each.kind, each.fields) for each in self.changes]
        return written == [(Tournament, {"status"})] and not self.changes_stage
