"""The two sides of a league's table agree on when to play. It binds nobody, and moves no deadline."""

from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import User
from common import rows
from common.refusals import Refusal
from tournaments.engine import log
from tournaments.engine.league.acting import Asking, as_a_side
from tournaments.engine.league.state import Proposal
from tournaments.news import league as news


def propose(*, table_id: int, entrant_id: int, at: datetime, by: User | None = None) -> None:
    """It replaces any other proposal. A time that was agreed stands until this one is accepted."""
    with as_a_side(table_id, entrant_id, by, undoable=True) as asking:
        asking.require("propose")
        state = asking.state
        _check_time(at, state.deadline)
        if state.proposal == Proposal(asking.opponent, at):
            _agree(asking, at, by)
        elif state.proposal != Proposal(entrant_id, at) and (state.proposal or at != state.agreed_at):
            asking.count_against_limit()
            asking.arrange(proposed_by_id=entrant_id, proposed_time=at)
            news.time_proposed(asking.tournament, asking.table, to=asking.opponent, at=at)


def accept(*, table_id: int, entrant_id: int, at: datetime, by: User | None = None) -> None:
    """`at` is the time that they were shown."""
    with as_a_side(table_id, entrant_id, by, undoable=True) as asking:
        proposed = asking.state.proposal == Proposal(asking.opponent, at)
        if not proposed and asking.state.agreed_at == at:
            return
        gone = _("That time is no longer proposed.")
        asking.require("accept_time", gone)
        if not proposed:
            raise Refusal("stale", gone)
        _check_time(at, asking.state.deadline)
        _agree(asking, at, by)


def decline(*, table_id: int, entrant_id: int, by: User | None = None) -> None:
    """Turn down the other side's proposal, or take back one's own."""
    with as_a_side(table_id, entrant_id, by) as asking:
        if proposal := asking.state.proposal:
            asking.arrange(proposed_by=None)
            to = None if proposal.by == entrant_id else proposal.by
            news.time_declined(asking.tournament, asking.table, to=to, at=proposal.at)


def _check_time(at: datetime, deadline: datetime | None) -> None:
    if at <= timezone.now():
        raise Refusal("bad_time", _("That time has passed. Choose a later one."))
    if deadline and at > deadline:
        message = _("This match must be played by %(deadline)s. For a later date, ask an organiser.")
        words = date_format(timezone.localtime(deadline), "DATETIME_FORMAT")
        raise Refusal("bad_time", message % {"deadline": words})


def _agree(asking: Asking, at: datetime, by: User | None) -> None:
    tournament, table = asking.tournament, asking.table
    table.agreed_at = at
    rows.update([table], "agreed_at")
    # Whoever agrees on a time that is so near needs no reminder of it.
    is_near = at - timezone.now() <= news.BEFORE_THE_TIME
    asking.arrange(proposed_by=None, reminded_of_time=at if is_near else None)
    sides = {"entrant": asking.opponent, "other": asking.entrant}
    where = {"round": table.round.number, "table": table.number, "slot": table.slot}
    log.record(tournament, by, "time_agreed", **where, **sides)
    news.time_agreed(tournament, table, by)
