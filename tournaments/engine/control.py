"""Pausing, resuming and cancelling a tournament, and taking entrants out of one."""

from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from games.matches.models import Match
from tournaments.engine import log, results
from tournaments.engine.changes import changing
from tournaments.engine.matches.online_tables import take_results
from tournaments.engine.matches.unseating import unseat
from tournaments.engine.rounds import store_final_places
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import UNDER_WAY, Status, acting, require, undecided, wake
from tournaments.formats import catalog
from tournaments.models import Entrant, Tournament
from tournaments.models.tournament import MAX_CANCEL_REASON

CAN_BE_CANCELLED = (Status.DRAFT, Status.OPEN, *UNDER_WAY)


def pause(*, tournament_id: str, by: User) -> None:
    """Matches under way go on and their results count, but no round is drawn and no match opens."""
    with acting(tournament_id, by, Status.RUNNING) as tournament:
        tournament.status = Status.PAUSED
        log.record(tournament, by, "paused")


def resume(*, tournament_id: str, by: User) -> None:
    with acting(tournament_id, by, Status.PAUSED) as tournament:
        tournament.status = Status.RUNNING
        wake(tournament)
        log.record(tournament, by, "resumed")


def cancel(*, tournament_id: str, by: User | None, reason: str = "") -> None:
    """The `reason` is plain text, for whoever can see the tournament."""
    reason = " ".join(reason.replace("\0", "").split())
    if len(reason) > MAX_CANCEL_REASON:
        message = _("The reason can have up to %(most)s characters.") % {"most": MAX_CANCEL_REASON}
        raise Refusal("too_long", message)
    with acting(tournament_id, by, *CAN_BE_CANCELLED) as tournament:
        results.lock_matches_of(undecided(tournament))
        take_results(tournament)  # of any that ended before its lock was ours
        tournament.cancel_reason = reason
        # What was never published must not be listed now.
        tournament.private |= tournament.status == Status.DRAFT
        tournament.status, tournament.due_at = Status.CANCELLED, None
        results.call_off_matches(*undecided(tournament).filter(match__status__in=Match.UNFINISHED))
        log.record(tournament, by, "cancelled")


def disqualify(*, entrant_id: int, by: User) -> None:
    """Also after the end, or after a withdrawal, since cheating may come to light late."""
    with acting(_find(entrant_id).tournament_id, by, *UNDER_WAY, Status.FINISHED) as tournament:
        _take_out(tournament, _find(entrant_id), Entrant.Status.DISQUALIFIED, by)
        if tournament.status == Status.FINISHED:
            store_final_places(tournament, catalog.standings(snapshot_of(tournament)))
        log.record(tournament, by, "disqualified", entrant=entrant_id)


def withdraw(*, entrant_id: int, by: User) -> None:
    with changing(_find(entrant_id).tournament_id, undoable=True) as tournament:
        entrant = _find(entrant_id)
        if not (tournament.is_run_by(by.pk) or entrant.members.filter(user=by).exists()):
            raise Refusal("forbidden", _("Only an entrant or an organiser can withdraw that entry."))
        require(tournament, *UNDER_WAY)
        _take_out(tournament, entrant, Entrant.Status.WITHDRAWN, by)
        log.record(tournament, by, "withdrew", entrant=entrant_id)


def _find(entrant_id: int) -> Entrant:
    if (entrant := Entrant.objects.filter(pk=entrant_id).first()) is None:
        raise Refusal("not_found", _("There is no such entrant."))
    return entrant


def _take_out(tournament: Tournament, entrant: Entrant, status: Entrant.Status, by: User) -> None:
    if entrant.first_round is None or entrant.status in (status, Entrant.Status.DISQUALIFIED):
        raise Refusal(
            "not_playing", _("%(entrant)s is not playing in this tournament.") % {"entrant": entrant}
        )
    entrant.status = status
    if entrant.last_round is None:
        entrant.last_round = tournament.rounds.count()
    entrant.save(update_fields=["status", "last_round"])
    unseat(tournament, entrant, by)
    if tournament.status in UNDER_WAY:
        wake(tournament)
