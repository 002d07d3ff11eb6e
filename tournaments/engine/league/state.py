"""How a league's table stands, and what each of its sides may do about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from itertools import combinations
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.matches.models import Match, Pace
from games.matches.timing import downtime
from tournaments.engine.results import Outcome
from tournaments.engine.stages import UNDER_WAY, Status
from tournaments.models import Arrangement, Entrant, ResultReport, Table, Tournament


class Stage(StrEnum):
    TO_PLAY = auto()
    #: Online, at `State.match`.
    PLAYING = auto()
    REPORTED = auto()
    DISPUTED = auto()
    DECIDED = auto()
    #: The league ended without it.
    UNPLAYED = auto()


class Proposal(NamedTuple):
    by: int
    at: datetime


class Offer(NamedTuple):
    by: int
    pace: Pace
    #: None for a slow match.
    until: datetime | None


class Report(NamedTuple):
    #: None if it came from the code on a printed slip.
    by: int | None
    outcome: Outcome
    objected: bool
    #: It changes whenever the report does.
    mark: str


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    """Sides are given by their entrants' ids."""

    stage: Stage
    #: The home side first.
    sides: tuple[int, ...]
    deadline: datetime | None
    agreed_at: datetime | None
    match: Match | None
    proposal: Proposal | None = None
    offer: Offer | None = None
    reports: tuple[Report, ...] = ()
    #: When the report counts by itself. None if only the other side or an organiser can make it count.
    stands_at: datetime | None = None
    #: Both sides are still in the league, and it is not paused.
    can_be_arranged: bool = False
    all_have_accounts: bool = False

    @property
    def is_overdue(self) -> bool:
        is_open = self.stage not in (Stage.DECIDED, Stage.UNPLAYED)
        return is_open and self.deadline is not None and self.deadline < timezone.now()

    def opponent_of(self, entrant_id: int) -> int:
        return next(each for each in self.sides if each != entrant_id)

    def report_by(self, entrant_id: int) -> Report | None:
        return next((each for each in self.reports if each.by == entrant_id), None)

    def may(self, entrant_id: int | None) -> frozenset[str]:
        """The acts that are open to a side, as `times`, `playing` and `reports` name them."""
        if entrant_id is None or entrant_id not in self.sides:
            return frozenset()
        other = self.opponent_of(entrant_id)
        own, theirs = self.report_by(entrant_id), self.report_by(other)
        arranging = self.stage == Stage.TO_PLAY and self.can_be_arranged
        acts = {
            "propose": arranging,
            "accept_time": self.proposal and self.proposal.by == other,
            "decline_time": self.proposal,
            "offer": arranging and self.all_have_accounts,
            "accept_offer": self.offer and self.offer.by == other,
            "decline_offer": self.offer,
            "report": self.stage in (Stage.TO_PLAY, Stage.REPORTED, Stage.DISPUTED),
            "confirm": theirs,
            "object": theirs and self.stage == Stage.REPORTED,
            "take_back": own,
        }
        return frozenset(act for act, is_open in acts.items() if is_open)


def for_states(tables: QuerySet[Table]) -> QuerySet[Table]:
    """With all that `states_of` reads, in a fixed number of queries."""
    found = tables.select_related("round", "arrangement", "match")
    return found.prefetch_related("reports", "places__entrant__members__user")


def states_of(tournament: Tournament, tables: Iterable[Table]) -> dict[int, State]:
    """By the ids of the `tables`, which come from `for_states`."""
    now, so_far = timezone.now(), downtime.heartbeats().downtime
    return {table.pk: _state(tournament, table, now, so_far) for table in tables}


def state_of(tournament: Tournament, table_id: int) -> State:
    return states_of(tournament, for_states(Table.objects.filter(pk=table_id)))[table_id]


def _state(tournament: Tournament, table: Table, now: datetime, downtime_so_far: timedelta) -> State:
    entrants = [place.entrant for place in table.places.all()]
    sides = tuple(each.pk for each in entrants)
    stage = _stage(tournament, table)
    arranged = getattr(table, "arrangement", None) or Arrangement()
    both_stay = all(each.status == Entrant.Status.ENTERED for each in entrants)
    can_be_arranged = both_stay and tournament.status == Status.RUNNING
    arranging = stage == Stage.TO_PLAY and can_be_arranged
    all_have_accounts = all(_can_play_online(each, tournament.entrant_size) for each in entrants)
    barred = {each.pk for each in entrants if each.status == Entrant.Status.DISQUALIFIED}
    may_stand = stage == Stage.REPORTED and barred.isdisjoint(each.entrant_id for each in table.reports.all())
    stands_at = arranged.stands_at if may_stand else None
    has_reports = stage in (Stage.TO_PLAY, Stage.REPORTED, Stage.DISPUTED)
    return State(
        stage=stage,
        sides=sides,
        deadline=table.deadline,
        agreed_at=table.agreed_at,
        match=table.match if stage == Stage.PLAYING or (table.match and table.match.started_at) else None,
        proposal=_proposal(arranged, sides, now) if arranging else None,
        offer=_offer(arranged, sides, now) if arranging and all_have_accounts else None,
        reports=tuple(map(_report, table.reports.all())) if has_reports else (),
        stands_at=stands_at and stands_at + downtime_so_far - arranged.credited,
        can_be_arranged=can_be_arranged,
        all_have_accounts=all_have_accounts,
    )


def _stage(tournament: Tournament, table: Table) -> Stage:
    if table.decided_at:
        return Stage.DECIDED
    if tournament.status not in UNDER_WAY:
        return Stage.UNPLAYED
    if table.match and table.match.status != Match.Status.ABORTED:
        return Stage.PLAYING
    reports = table.reports.all()
    if not any(each.entrant_id for each in reports):
        return Stage.TO_PLAY
    agree = all(one.agrees_with(other) for one, other in combinations(map(Outcome.reported, reports), 2))
    return Stage.REPORTED if agree and not any(each.objected for each in reports) else Stage.DISPUTED


def _can_play_online(entrant: Entrant, size: int) -> bool:
    return sum(bool(each.user and each.user.is_active) for each in entrant.members.all()) == size


def _proposal(arranged: Arrangement, sides: tuple[int, ...], now: datetime) -> Proposal | None:
    by, at = arranged.proposed_by_id, arranged.proposed_time
    return Proposal(by, at) if by and by in sides and at and at > now else None


def _offer(arranged: Arrangement, sides: tuple[int, ...], now: datetime) -> Offer | None:
    by, until = arranged.offered_by_id, arranged.offered_until
    stands = by in sides and (until is None or until > now)
    return Offer(by, Pace(arranged.offered_pace), until) if by and stands else None


def _report(stored: ResultReport) -> Report:
    return Report(stored.entrant_id, Outcome.reported(stored), stored.objected, stored.sent_at.isoformat())
