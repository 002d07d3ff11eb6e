"""What undoing an act would take with it, or else what stands in the way. It stores nothing."""

from collections.abc import Iterator
from functools import cached_property

from django.db.models import Model, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from common.refusals import Refusal
from games.matches.models import Match
from tournaments.desk.undo.acts import Act, stage_of
from tournaments.engine import journal, log
from tournaments.engine.stages import Status, require
from tournaments.formats import league
from tournaments.models import (
    Entrant,
    Invitation,
    Journal,
    LogEntry,
    Member,
    Place,
    ResultReport,
    Round,
    Season,
    Table,
    Tournament,
)


class Depended(Refusal):
    """A `later` act has to be undone first."""

    def __init__(self, later: LogEntry) -> None:
        if later.act == "drawn":
            message = _("Round %(round)s has been drawn since: undo that first.") % later.details
        elif later.act == "started":
            message = _("The tournament has started since: undo that first.")
        elif later.act in ("entered", "decided") and not later.tournament.over_weeks:
            message = _("Table %(table)s has been given a result since: undo that first.") % later.details
        else:
            message = _("First undo what came later: %(act)s") % {"act": log.wording(later)}
        super().__init__("depended", message)
        self.later = later


def changed_since() -> Refusal:
    return Refusal("changed", _("What it changed has changed again since."))


class UndoPlan:
    def __init__(self, tournament: Tournament, entry: LogEntry, *, by_staff: bool = False) -> None:
        self.tournament, self.entry, self._by_staff = tournament, entry, by_staff

    def obstacle(self) -> Refusal | None:
        try:
            self.check()
        except Refusal as refusal:
            return refusal
        return None

    def check(self) -> None:
        if self.entry.undone:
            raise Refusal("undone", _("That has been undone already."))
        if self.entry.act == "cancelled" and self.entry.actor_id is None and not self._by_staff:
            raise Refusal("forbidden", _("The site's staff cancelled this tournament."))
        if cut_short := self.act.journal.cut_short:
            message = _("It ended the match at table %(table)s, which can't be taken up again.")
            raise Refusal("played", message % {"table": cut_short[0]})
        self._check_later_acts()
        if self.tournament.status == Status.CANCELLED or not self.act.only_labels:
            require(self.tournament, *map(Status, stage_of(self.act.journal.status)))
        self._check_tables()
        self._check_newcomers()
        self._check_returning_users()
        self._check_payments()
        self._check_rows()

    @cached_property
    def act(self) -> Act:
        if (kept := Journal.objects.filter(entry=self.entry).select_related("entry").first()) is None:
            raise Refusal("no_journal", _("That can't be undone."))
        return Act(kept, self._latest_round)

    @cached_property
    def entries(self) -> list[int]:
        """The ids of those that it would mark as undone. A stage's pauses go with the stage."""
        later = self._later_acts() if self.act.changes_stage else ()
        pauses = [each.entry.pk for each in later if each.only_switches]
        return [self.entry.pk, *self.act.journal.consequences, *pauses]

    @cached_property
    def reports(self) -> list[ResultReport]:
        """Those that it would discard: they were sent about a table as the act left it."""
        sent = ResultReport.objects.filter(table__in=self.act.tables, sent_at__gt=self.entry.at)
        return list(sent.exclude(pk__in=[each.pk for each in self.act.of(ResultReport)]))

    @cached_property
    def tables_to_reopen(self) -> list[Table]:
        """Those whose match or walkover came on the strength of the act, and will be seen to afresh."""
        if not (self.tournament.online or self.tournament.over_weeks):
            return []
        act, since = self.act, self.entry.at
        substituted = {each.row["entrant_id"] for each in act.changing(Member, "user_id", "bot")}
        opened = Q(match__created_at__gt=since)
        was_waiting = Q(decided_at=None) | Q(decided_at__gt=since)
        was_played = Q(match__started_at__isnull=False, match__finished_at__lte=since)
        # A league gives all of a leaver's walkovers in the act itself.
        leavers = act.leavers if self.tournament.online else ()
        found = self._tables.filter(
            (Q(pk__in=act.tables) & (opened | Q(match__status__in=Match.UNFINISHED)))
            | (Q(places__entrant__in=substituted) & opened)
            | (Q(places__entrant__in=leavers) & was_waiting & ~was_played)
        )
        return list(found.distinct().select_related("match"))

    @cached_property
    def _latest_round(self) -> Round | None:
        rounds = self.tournament.rounds.all()
        return (rounds.filter(tables__slot__gt=league.SLOT) if self.tournament.over_weeks else rounds).last()

    @property
    def _tables(self) -> QuerySet[Table]:
        return Table.objects.filter(round__tournament=self.tournament)

    def _later_acts(self) -> Iterator[Act]:
        """Those that stand, the latest first."""
        standing = Journal.objects.filter(entry__tournament=self.tournament, entry__undone=False)
        later = standing.filter(pk__gt=self.entry.pk).select_related("entry").order_by("-pk")
        return (Act(each, self._latest_round) for each in later.iterator(chunk_size=20))

    def _check_later_acts(self) -> None:
        reopened = {table.pk for table in self.tables_to_reopen}
        for later in self._later_acts():
            if self.act.holds_up(later) or reopened & later.tables:
                raise Depended(later.entry)

    def _check_tables(self) -> None:
        """Online, matches begin and results arrive with no act of anyone's."""
        for table in self.tables_to_reopen:
            if table.match and table.match.started_at:
                raise Refusal("played", _("Table %(table)s's match has begun.") % {"table": table.number})
        own = [each.pk for each in self.act.changing(Table, "decided_at") if each.after.get("decided_at")]
        decided = self._tables.filter(pk__in=self.act.tables, decided_at__gt=self.entry.at).exclude(
            pk__in=own
        )
        if settled := decided.exclude(places__entrant__in=self.act.leavers).first():
            raise Refusal("played", _("Table %(table)s has a result.") % {"table": settled.number})

    def _check_newcomers(self) -> None:
        """Players enter with no act of an organiser's."""
        act = self.act
        since = self.tournament.entrants.filter(entered_at__gt=self.entry.at)
        if act.status_before == Status.DRAFT != act.journal.status and not act.changes_stage:
            since = since.filter(members__user__isnull=False)  # They could no longer see it.
        elif not act.is_turning_point:
            since = since.filter(first_round__isnull=False) if act.reseats else since.none()
        if newcomer := since.exclude(pk__in=[each.pk for each in act.of(Entrant)]).first():
            raise Refusal("entered", _("%(name)s has entered since.") % {"name": newcomer})

    def _check_returning_users(self) -> None:
        act = self.act
        players = {each.before.get("user_id") for each in act.changing(Member, "user_id")}
        staying = self.tournament.members.exclude(pk__in=[each.pk for each in act.of(Member)])
        if again := staying.filter(user__in=players).first():
            raise Refusal("entered", _("%(name)s has entered since.") % {"name": again})
        others = act.of(journal.CoOrganiser, Invitation)
        named = {each.before.get(key) for each in others for key in ("user_id", "sender_id", "recipient_id")}
        for user in User.objects.filter(pk__in=players | named):
            if not user.is_active or user.pk in kept_apart(self.tournament.organiser_id):
                raise Refusal("blocked", _("%(name)s can no longer take part.") % {"name": user})

    def _check_payments(self) -> None:
        """A tick is no act, and would go with its entrant."""
        added = [each.pk for each in self.act.of(Entrant) if not each.before]
        if payer := Entrant.objects.filter(pk__in=added, paid=True).first():
            raise Refusal("paid", _("%(name)s has paid since: untick that first.") % {"name": payer})

    def _check_rows(self) -> None:
        """All that the act wrote must still be there, with nothing hanging from what it made."""
        for kind in journal.KINDS:
            left = [each for each in self.act.of(kind) if each.after]
            stored = journal.read(kind._default_manager.filter(pk__in=[each.pk for each in left]))
            for change in left:
                now, names = stored.get(change.pk), change.fields - self._free_to_change(kind)
                if now is None or any(now[name] != change.after[name] for name in names & now.keys()):
                    raise changed_since()
        seasons = {each.before["season_id"] for each in self.act.changing(Tournament, "season_id")} - {None}
        if seasons and not Season.open_to(self.tournament.organiser_id).filter(pk__in=seasons).exists():
            raise changed_since()
        made = {kind: [each.pk for each in self.act.of(kind) if not each.before] for kind in (Entrant, Round)}
        seats = Place.objects.filter(Q(entrant__in=made[Entrant]) | Q(round__in=made[Round]))
        if seats.exclude(pk__in=[each.pk for each in self.act.of(Place)]).exists():
            raise changed_since()

    def _free_to_change(self, kind: type[Model]) -> set[str]:
        if kind is Tournament and self.act.changes_stage:
            return {"status"}  # It is at the same stage, if perhaps paused.
        return {"match_id"} if kind is Table else set()
