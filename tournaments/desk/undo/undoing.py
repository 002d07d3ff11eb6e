"""Puts back what an act changed, and leaves the tournament fit to go on from there."""

from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common import rows
from common.refusals import Refusal
from games.matches.models import Match
from tournaments.desk.organisers import check_owner
from tournaments.desk.undo.acts import Act
from tournaments.desk.undo.plan import UndoPlan, changed_since
from tournaments.engine import journal, results
from tournaments.engine.changes import changing, check_runs
from tournaments.engine.matches import online_tables
from tournaments.engine.stages import UNDER_WAY, Status, undecided, wake
from tournaments.entry import names, places
from tournaments.entry.publishing import check_may_organise_another
from tournaments.models import Entrant, LogEntry, Member, Place, ResultReport, Table, Tournament


def undo(*, tournament_id: str, by: User, entry_id: int, reports_seen: str = "") -> None:
    """Reports that it would discard must have been shown: `reports_seen` is their `mark_of`."""
    online_tables.catch_up(tournament_id)
    try:
        with changing(tournament_id, by=by) as tournament:
            check_runs(tournament, by)
            plan = _checked(tournament, by, entry_id)
            if mark_of(plan.reports) != reports_seen:
                raise Refusal("reports", _("Players have sent results that this would discard."))
            _carry_out(plan)
            _log(plan, by)
    except IntegrityError:  # Something else has taken the place of a row that was to come back.
        raise changed_since() from None


def undo_cancellation(*, tournament_id: str) -> None:
    """For staff, who alone can take back their own."""
    with changing(tournament_id) as tournament:
        if (entry := tournament.log.filter(act="cancelled", actor=None, undone=False).first()) is None:
            raise Refusal("not_found", _("That can't be undone."))
        plan = UndoPlan(tournament, entry, by_staff=True)
        results.lock_matches_of(plan.tables_to_reopen)
        plan.check()
        _carry_out(plan)
        _log(plan, None)


def _log(plan: UndoPlan, by: User | None) -> None:
    plan.tournament.log.filter(pk__in=plan.entries).update(undone=True)
    LogEntry.objects.create(tournament=plan.tournament, actor=by, act="undone", undoes=plan.entry)


def mark_of(reports: list[ResultReport]) -> str:
    """Any report that is sent or replaced is later than all before it."""
    return max((each.sent_at.isoformat() for each in reports), default="")


def _checked(tournament: Tournament, by: User, entry_id: int) -> UndoPlan:
    if (entry := tournament.log.filter(pk=entry_id).first()) is None:
        raise Refusal("not_found", _("That can't be undone."))
    # So that none can begin between the check and the undo.
    results.lock_matches_of(UndoPlan(tournament, entry).tables_to_reopen)
    plan = UndoPlan(tournament, entry)
    if plan.act.of(journal.CoOrganiser):
        check_owner(tournament, by)
    plan.check()
    return plan


def _carry_out(plan: UndoPlan) -> None:
    tournament, act = plan.tournament, plan.act
    if tournament.status == Status.CANCELLED:
        check_may_organise_another(tournament.organiser)
    ResultReport.objects.filter(pk__in=[each.pk for each in plan.reports]).delete()
    results.call_off_matches(*plan.tables_to_reopen)
    _clear_walkovers([table for table in plan.tables_to_reopen if table.decided_at])
    journal.put_back(tournament, act.changes)
    _check_list(tournament, act)
    places.move_up(tournament)
    if tournament.online or tournament.over_weeks:
        _relink_matches(act)
        _hand_back_to_the_site(tournament, act)


def _clear_walkovers(tables: list[Table]) -> None:
    seats = Place.objects.filter(table__in=tables)
    Entrant.objects.filter(pk__in=seats.filter(absent=True).values("entrant")).update(away=False)
    seats.update(place=None, score=None, absent=False)
    Table.objects.filter(pk__in=[table.pk for table in tables]).update(decided_at=None)


def _check_list(tournament: Tournament, act: Act) -> None:
    """A place or a name that the act left free may have been taken."""
    entered = tournament.entrants.filter(status=Entrant.Status.ENTERED)
    if tournament.status in places.BEFORE_THE_START and entered.count() > tournament.capacity:
        raise Refusal("full", _("This tournament is full."))
    renamed = {each.pk for each in act.changing(Entrant, "name")}
    renamed |= {each.row["entrant_id"] for each in act.changing(Member, "name", "user_id")}
    for entrant in tournament.entrants.filter(pk__in=renamed):
        tournament.check_not_barred(
            entrant.name, entrant.club, *(each.name for each in entrant.members.all())
        )
        names.TakenNames(tournament, apart_from=entrant).check(str(entrant), names.players_of(entrant))


def _relink_matches(act: Act) -> None:
    """A result comes back with its match, and a table whose match was called off needs another."""
    decided = [each.before for each in act.of(Table) if each.before.get("decided_at")]
    rows.update([Table(pk=row["id"], match_id=row["match_id"]) for row in decided], "match")
    unplayed = Q(match__started_at=None) | Q(match__status=Match.Status.ABORTED)
    Table.objects.filter(unplayed, pk__in=act.tables, decided_at=None).update(match=None)


def _hand_back_to_the_site(tournament: Tournament, act: Act) -> None:
    """Without letting it do again, a second later, what was just undone."""
    would_go_on = tournament.online or not undecided(tournament).exists()
    if tournament.status == Status.RUNNING and would_go_on and (act.changes_stage or act.changes_rounds):
        tournament.status = Status.PAUSED
    if tournament.starts_by_itself and act.of(Tournament) and tournament.starts_at <= timezone.now():
        tournament.held_at = timezone.now()
    if tournament.status in UNDER_WAY:
        wake(tournament)
    else:
        tournament.due_at = tournament.starts_at if tournament.starts_by_itself else None
