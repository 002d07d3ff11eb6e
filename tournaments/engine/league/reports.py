"""A result with real cards: one side reports it, and the other confirms it, objects or lets it stand."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from games.matches.timing import downtime
from tournaments.engine import log, results
from tournaments.engine.journal import recording
from tournaments.engine.league.acting import Asking, as_a_side
from tournaments.engine.league.state import Stage, State, state_of
from tournaments.engine.results import Outcome
from tournaments.engine.snapshot import snapshot_of, table_of
from tournaments.formats import snapshot
from tournaments.models import Arrangement, Table, Tournament
from tournaments.news import league as news


def report(*, table_id: int, entrant_id: int, outcome: Outcome, by: User | None = None) -> None:
    """It replaces that side's own. It confirms the other side's if they agree, and disputes it if not."""
    with as_a_side(table_id, entrant_id, by, undoable=True) as asking:
        state = asking.state
        outcome = _outcome(results.checked(snapshot_of(asking.tournament), table_of(asking.table), outcome))
        if state.stage == Stage.DECIDED and outcome.agrees_with(_outcome(table_of(asking.table))):
            return
        asking.require("report")
        own, theirs = state.report_by(entrant_id), state.report_by(asking.opponent)
        if theirs and theirs.outcome.agrees_with(outcome):
            # Scores count in tiebreaks, so only those that the other side has sent, or seen, can count.
            _confirm(asking, theirs.outcome, by)
        elif not (own and own.outcome == outcome):
            asking.count_against_limit()
            _send(asking, outcome)


def confirm(*, table_id: int, entrant_id: int, mark: str, by: User | None = None) -> None:
    """`mark` is that of the other side's report, as they were shown it."""
    with as_a_side(table_id, entrant_id, by, undoable=True) as asking:
        if asking.state.stage == Stage.DECIDED and _has_come_true(asking.table, mark):
            return
        theirs = asking.state.report_by(asking.opponent)
        if asking.state.stage == Stage.DECIDED:
            asking.require("confirm")
        if theirs is None or theirs.mark != mark:
            raise Refusal("stale", _("Your opponent has changed their report or taken it back. Look again."))
        _confirm(asking, theirs.outcome, by)


def object_to(*, table_id: int, entrant_id: int, by: User | None = None) -> None:
    """Leave the other side's report to the organisers, without giving a result of one's own."""
    with as_a_side(table_id, entrant_id, by) as asking:
        if asking.state.stage != Stage.DISPUTED:
            if asking.state.stage == Stage.DECIDED:
                asking.require("object")
            if not asking.may("object"):
                raise Refusal("stale", _("Your opponent has reported no result for this match."))
            asking.table.reports.filter(entrant=asking.opponent).update(objected=True)
            _dispute(asking)


def take_back(*, table_id: int, entrant_id: int, by: User | None = None) -> None:
    with as_a_side(table_id, entrant_id, by) as asking:
        if asking.state.stage == Stage.DECIDED:
            asking.require("take_back")
        if asking.may("take_back"):
            asking.table.reports.filter(entrant=entrant_id).delete()
            asking.arrange(stands_at=None)
            if state_of(asking.tournament, table_id).stage != Stage.DISPUTED:
                news.report_taken_back(asking.tournament, asking.table)


def let_stand(tournament: Tournament, table: Table, state: State) -> None:
    """The site's own act, once a report's time is up. The caller holds the lock."""
    sent = next(each for each in state.reports if each.by)
    with recording(tournament):
        _store(tournament, table, sent.outcome, None, "stood", entrant=sent.by)


@contextmanager
def taking_a_slip(league: Tournament, table: Table) -> Iterator[None]:
    """Around a printed slip's report, which may begin a dispute or end one. The caller holds the lock."""
    was_disputed = state_of(league, table.pk).stage == Stage.DISPUTED
    yield
    is_disputed = state_of(league, table.pk).stage == Stage.DISPUTED
    if is_disputed and not was_disputed:
        Arrangement.objects.update_or_create(table=table, defaults={"stands_at": None, "was_disputed": True})
        news.disputed(league, table, to=None)
    elif was_disputed and not is_disputed:
        news.drop(league, [table.pk], news.Topic.DISPUTE)


def _send(asking: Asking, outcome: Outcome) -> None:
    tournament, table, now = asking.tournament, asking.table, timezone.now()
    table.reports.update_or_create(
        entrant_id=asking.entrant,
        sender=f"side {asking.entrant}",
        defaults={"outcome": asdict(outcome), "sent_at": now, "objected": False},
    )
    if state_of(tournament, table.pk).stage == Stage.DISPUTED:
        _dispute(asking)
        return
    stands_at = None
    if not Arrangement.objects.filter(table=table, was_disputed=True).exists():
        # Nobody need watch a match whose matchday is still to come.
        stands_at = max(now, table.round.starts_at or now) + timedelta(hours=tournament.confirm_hours)
    so_far = downtime.heartbeats().downtime
    asking.arrange(stands_at=stands_at, credited=so_far, proposed_by=None, offered_by=None)
    stands_at = state_of(tournament, table.pk).stands_at  # which is never, on a disqualified side's word
    news.reported(tournament, table, to=asking.opponent, outcome=asdict(outcome), stands_at=stands_at)


def _dispute(asking: Asking) -> None:
    asking.arrange(stands_at=None, was_disputed=True)
    if asking.state.stage != Stage.DISPUTED:
        news.disputed(asking.tournament, asking.table, to=asking.opponent)


def _confirm(asking: Asking, outcome: Outcome, by: User | None) -> None:
    asking.table.reports.filter(entrant=asking.entrant).delete()
    sides = {"entrant": asking.opponent, "other": asking.entrant}
    _store(asking.tournament, asking.table, outcome, by, "confirmed", **sides)


def _store(
    tournament: Tournament, table: Table, outcome: Outcome, by: User | None, act: str, **sides: int | None
) -> None:
    results.store(tournament, table, outcome)
    where = {"round": table.round.number, "table": table.number}
    log.record(tournament, by, act, after=asdict(table_of(table)), **where, **sides)


def _has_come_true(table: Table, mark: str) -> bool:
    result = _outcome(table_of(table))
    sent = (each for each in table.reports.all() if each.sent_at.isoformat() == mark)
    return any(Outcome.reported(each).agrees_with(result) for each in sent)


def _outcome(decided: snapshot.Table) -> Outcome:
    return Outcome(decided.places or (), decided.scores, decided.absent)
