"""Changing or clearing a result that was stored, and whatever was drawn from it."""

from dataclasses import asdict, dataclass, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from games.matches.models import Match
from tournaments.engine import absence, log, results
from tournaments.engine.league.calendar import give_time
from tournaments.engine.rounds import seat, store_final_places
from tournaments.engine.snapshot import snapshot_of, table_of
from tournaments.engine.stages import UNDER_WAY, Status, acting_on_table, require, wake
from tournaments.formats import catalog, snapshot
from tournaments.formats.corrections import Change, corrected
from tournaments.formats.league import League
from tournaments.models import Round, Table, Tournament


@dataclass(frozen=True, slots=True)
class LaterTable:
    """A later table whose entrants would change. `table` is None for one that would be added."""

    change: Change
    table: Table | None

    @property
    def begun(self) -> bool:
        return self.table is not None and self.table.has_begun()


@dataclass(frozen=True, slots=True)
class PlaceChange:
    """An entrant whose place or points would change."""

    before: snapshot.Standing
    after: snapshot.Standing


@dataclass(frozen=True, slots=True, kw_only=True)
class Preview:
    before: snapshot.Table
    after: snapshot.Table
    later: tuple[LaterTable, ...]
    #: In the new order of the standings.
    moves: tuple[PlaceChange, ...]
    #: Whether a tournament that had ended would have matches to play again.
    reopens: bool
    corrected: snapshot.Snapshot

    @property
    def begun(self) -> bool:
        """Whether it would annul a match, which `correct` does only when told to `replay`."""
        return any(each.begun for each in self.later)


def preview(table: Table, outcome: results.Outcome) -> Preview:
    """What `correct` would change. It stores nothing."""
    tournament = Tournament.objects.get(rounds=table.round_id)
    before, whole = table_of(table), snapshot_of(tournament)
    if before.places is None:
        raise Refusal("undecided", _("This table has no result to correct yet."))
    after = results.checked(whole, before, outcome)
    if after == before:
        raise Refusal("unchanged", _("That is the result that this table already has."))
    index = Table.objects.filter(round=table.round_id, number__lt=table.number).count()
    away = absence.changes(tournament, table, before, after)
    entrants = tuple(replace(each, away=away.get(each.id, each.away)) for each in whole.entrants)
    correction = corrected(replace(whole, entrants=entrants), table.round.number, index, after)
    return Preview(
        before=before,
        after=after,
        later=tuple(LaterTable(change, _stored(tournament, change)) for change in correction.changes),
        moves=_moves(whole, correction.event),
        reopens=tournament.status == Status.FINISHED and not catalog.is_over(correction.event),
        corrected=correction.event,
    )


def _stored(tournament: Tournament, change: Change) -> Table | None:
    if change.table_index is None:
        return None
    tables = Table.objects.filter(round__tournament=tournament, round__number=change.round_number)
    return tables.select_related("match", "round")[change.table_index]


def _moves(before: snapshot.Snapshot, after: snapshot.Snapshot) -> tuple[PlaceChange, ...]:
    old = {standing.entrant: standing for standing in catalog.standings(before)}
    return tuple(
        PlaceChange(was, new)
        for new in catalog.standings(after)
        if (was := old.get(new.entrant)) and (was.place, was.points.value) != (new.place, new.points.value)
    )


def correct(*, table_id: int, by: User, outcome: results.Outcome, replay: bool = False) -> None:
    """If a later match that it undoes has begun, it is refused as "begun" unless `replay` was chosen."""
    with acting_on_table(table_id, by, *UNDER_WAY, Status.FINISHED) as (tournament, table):
        effects = preview(table, outcome)
        if effects.begun and not replay:
            raise Refusal(
                "begun",
                _("A later match that depends on this result has begun. Choose whether to play it again."),
            )
        results.store(tournament, table, outcome, by=by)
        tables = {"before": asdict(effects.before), "after": asdict(effects.after)}
        log.record(tournament, by, "corrected", round=table.round.number, table=table.number, **tables)
        _undo_later_tables(tournament, effects, by)
        for stored in tournament.rounds.filter(number__gte=table.round.number):
            _redraw(tournament, stored, effects)
        latest = len(effects.corrected.rounds)
        tournament.entrants.filter(last_round__gt=latest).update(last_round=latest)
        if effects.reopens:
            _reopen(tournament, by)
        elif tournament.status == Status.FINISHED:
            store_final_places(tournament, catalog.standings(effects.corrected))
            tournament.due_at = None


def clear(*, table_id: int, by: User) -> None:
    """Leave a table with no result. Any round drawn from it goes, and the table's reports wait again."""
    with acting_on_table(table_id, by, *UNDER_WAY, Status.FINISHED) as (tournament, table):
        check_clearable(tournament, table)
        number, before = table.round.number, table_of(table)
        log.record(tournament, by, "cleared", round=number, table=table.number, before=asdict(before))
        table.places.update(place=None, score=None, absent=False)
        table.decided_at = table.decided_by = None
        table.save(update_fields=["decided_at", "decided_by"])
        kept = last_round_kept(tournament, table)
        results.call_off_matches(*_tables_after(tournament, kept))
        for later in tournament.rounds.filter(number__gt=kept):
            log.record(tournament, by, "undrawn", round=later.number)
            later.delete()
        tournament.entrants.filter(last_round__gt=kept).update(last_round=kept)
        tournament.entrants.filter(first_round__gt=kept + 1).update(first_round=kept + 1)
        absence.note(tournament, table, before, table_of(table))
        wake(tournament)
        if tournament.status == Status.FINISHED:
            _reopen(tournament, by)


def check_clearable(tournament: Tournament, table: Table) -> None:
    require(tournament, *UNDER_WAY, Status.FINISHED)
    if not table.decided_at:
        raise Refusal("undecided", _("This table has no result to correct yet."))
    if tournament.plan.cut_short:
        raise Refusal("finished", _("The tournament was finished early. Undo that to clear a result."))
    if (tournament.online and not table.decided_by_id) or _has_finished_match(table):
        raise Refusal("played", _("This result comes from its match. It can be corrected, but not cleared."))
    later = _tables_after(tournament, last_round_kept(tournament, table))
    played = later.filter(Table.BEGUN).order_by("-round__number", "number").first()
    if played:
        message = _(
            "This result can't be cleared, because table %(table)s of round %(round)s has been played since."
            " You can still correct it."
        )
        raise Refusal("played", message % {"table": played.number, "round": played.round.number})


def _has_finished_match(table: Table) -> bool:
    return bool(table.match and table.match.status == Match.Status.FINISHED)


def last_round_kept(tournament: Tournament, cleared: Table) -> int:
    """A league's calendar follows from no result. Only its play-off does."""
    matchdays = League(snapshot_of(tournament)).matchdays if tournament.over_weeks else 0
    return max(cleared.round.number, matchdays)


def _tables_after(tournament: Tournament, round_number: int) -> QuerySet[Table]:
    return Table.objects.filter(round__tournament=tournament, round__number__gt=round_number)


def _undo_later_tables(tournament: Tournament, effects: Preview, by: User) -> None:
    """Their rows go, so that no slip or report for the old pairing can count for the new one."""
    acts = {later.table: "annulled" if later.begun else "redrawn" for later in effects.later if later.table}
    results.call_off_matches(*acts)
    for table, act in acts.items():
        log.record(tournament, by, act, round=table.round.number, table=table.number)
        table.delete()


def _redraw(tournament: Tournament, stored: Round, effects: Preview) -> None:
    wanted = next((each for each in effects.corrected.rounds if each.number == stored.number), None)
    if wanted is None:
        stored.delete()
        return
    here = [each for each in effects.later if each.change.round_number == stored.number]
    byes = stored.places.filter(table=None)
    if not here and tuple(byes.values_list("entrant", flat=True)) == wanted.byes:
        return
    tables = {each.table.number: each.change.after for each in here if each.table and each.change.after}
    last = max([0, *tables, *stored.tables.values_list("number", flat=True)])
    added = [each.change.after for each in here if each.change.after and not each.table]
    tables |= dict(enumerate(added, start=last + 1))
    byes.delete()
    seat(stored, tables, wanted.byes)
    if tournament.over_weeks:
        give_time(tournament, stored.tables.filter(number__in=tables))


def _reopen(tournament: Tournament, by: User) -> None:
    # Online, the players have gone home. It waits for the organiser instead of giving walkovers.
    tournament.status = Status.PAUSED if tournament.online else Status.RUNNING
    tournament.finished_at = None
    store_final_places(tournament, ())
    wake(tournament)
    log.record(tournament, by, "reopened")
