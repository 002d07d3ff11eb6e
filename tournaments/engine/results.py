"""A table's result: what makes one valid, storing it, and calling off a match that it overrules."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common import rows
from common.refusals import Refusal
from games.matches.models import Match
from games.matches.models.locks import lock_matches
from games.matches.play.finish import abort
from games.rules import ranking
from tournaments.engine import absence, log
from tournaments.engine.snapshot import snapshot_of, table_of
from tournaments.engine.stages import UNDER_WAY, acting_on_table, wake
from tournaments.formats import catalog, snapshot
from tournaments.models import Arrangement, Place, ResultReport, Table, Tournament

MAX_POINTS = 9999


@dataclass(frozen=True, slots=True)
class Outcome:
    """`places` and `scores` are in the order of the table's sides. `absent` holds entrants' ids."""

    places: Sequence[int]
    scores: Sequence[int] | None = None
    absent: Sequence[int] = ()

    @classmethod
    def reported(cls, report: ResultReport) -> "Outcome":
        told = report.outcome
        return cls(tuple(told["places"]), told["scores"] and tuple(told["scores"]), tuple(told["absent"]))

    def agrees_with(self, other: "Outcome") -> bool:
        """One of them may leave out the scores."""
        if self.scores and other.scores:
            return self == other
        return replace(self, scores=None) == replace(other, scores=None)


def enter(*, table_id: int, by: User, outcome: Outcome) -> None:
    """An organiser gives a table its first result. Sending the same one again does nothing."""
    with acting_on_table(table_id, by, *UNDER_WAY) as (tournament, table):
        drawn = table_of(table)
        decided = _well_formed(drawn, outcome)
        if _is_tied(decided):  # Only then is it worth reading the whole tournament under its lock.
            checked(snapshot_of(tournament), drawn, outcome)
        if table.decided_at:
            if decided == drawn:
                return
            raise Refusal("decided", _("This table already has another result. Correct it instead."))
        store(tournament, table, outcome, by=by)
        if table.match_id:
            abort(match_id=table.match_id)
        act = "decided" if table.decided_by else "entered"
        log.record(tournament, by, act, round=table.round.number, table=table.number, after=asdict(decided))


def checked(whole: snapshot.Snapshot, table: snapshot.Table, outcome: Outcome) -> snapshot.Table:
    """The table with this outcome, or a refusal that says what is wrong with it."""
    decided = _well_formed(table, outcome)
    if _is_tied(decided) and catalog.needs_winner(whole, table.slot):
        raise Refusal("bad_result", _("This table can't end in a tie: someone has to go on."))
    return decided


def _is_tied(table: snapshot.Table) -> bool:
    return (table.places or ()).count(1) > 1 and len(table.absent) < len(table.entrants)


def _well_formed(table: snapshot.Table, outcome: Outcome) -> snapshot.Table:
    sides = len(table.entrants)
    if len(outcome.places) != sides or not all(1 <= place <= sides for place in outcome.places):
        raise Refusal("bad_result", _("Give each entrant a place from 1 to %(count)s.") % {"count": sides})
    if outcome.scores is not None:
        if len(outcome.scores) != sides:
            raise Refusal("bad_result", _("Give every entrant's score, or none."))
        if not all(0 <= score <= MAX_POINTS for score in outcome.scores):
            raise Refusal("bad_result", _("A score must be from 0 to %(most)s.") % {"most": MAX_POINTS})
    if not set(outcome.absent) <= set(table.entrants):
        raise Refusal("bad_result", _("Only someone drawn at this table can be absent from it."))
    return with_outcome(table, outcome)


def with_outcome(table: snapshot.Table, outcome: Outcome) -> snapshot.Table:
    """Places come out as 1, 2, 2, 4, with the absent last, among them any who left during the round."""
    gone = {*outcome.absent, *(table.absent if table.places is None else ())}
    merits = [
        (False, 0) if entrant in gone else (True, -place)
        for entrant, place in zip(table.entrants, outcome.places, strict=True)
    ]
    return replace(
        table,
        places=tuple(ranking.places(merits)),
        scores=None if outcome.scores is None else tuple(outcome.scores),
        absent=tuple(entrant for entrant in table.entrants if entrant in gone),
    )


def store(tournament: Tournament, table: Table, outcome: Outcome, *, by: User | None = None) -> None:
    """Write a result, unchecked, under the tournament's lock. It is `by` an organiser, or as was played."""
    decided = with_outcome(before := table_of(table), outcome)
    assert decided.places
    for side, entrant in enumerate(decided.entrants):
        Place.objects.filter(table=table, entrant=entrant).update(
            place=decided.places[side],
            score=decided.scores[side] if decided.scores else None,
            absent=entrant in decided.absent,
        )
    table.decided_at = table.decided_at or timezone.now()
    table.decided_by = by if tournament.online or table.match_id else None
    rows.update([table], "decided_at", "decided_by")
    if tournament.over_weeks:  # If the result is undone or cleared, its report must not bring it back.
        Arrangement.objects.filter(table=table).update(stands_at=None, proposed_by=None, offered_by=None)
    absence.note(tournament, table, before, decided)
    wake(tournament)


def call_off_matches(*tables: Table) -> None:
    """Part tables from their matches, which are aborted unless they are over."""
    lock_matches_of(tables)
    for table in tables:
        if table.match_id:
            abort(match_id=table.match_id)
            table.match = None
            table.save(update_fields=["match"])


def lock_matches_of(tables: Iterable[Table]) -> None:
    lock_matches(Match.objects.filter(pk__in=[table.match_id for table in tables if table.match_id]))
