"""Gives a league's matchdays their dates, and moves a matchday or one table's deadline."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common import rows
from common.refusals import Refusal
from tournaments.engine import log
from tournaments.engine.league.dates import Matchday, matchdays
from tournaments.engine.stages import UNDER_WAY, acting, acting_on_table, wake
from tournaments.models import Round, Table, Tournament

#: Home and away, that is 1,560 tables, all drawn at once.
MAX_LEAGUE_ENTRANTS = 40
#: From today, either way. A date further off has a mistyped year.
MAX_YEARS_AWAY = 2


def check_size(entrants: int) -> None:
    if entrants > MAX_LEAGUE_ENTRANTS:
        message = _("A league can have up to %(most)s entrants. Split them into divisions.")
        raise Refusal("bad_field", message % {"most": MAX_LEAGUE_ENTRANTS})


def next_matchday(league: Tournament) -> Matchday:
    """For a round of the play-off."""
    return _still_to_come(league, league.rounds.latest("number").ends_at)


def give_time(league: Tournament, added: QuerySet[Table]) -> None:
    """Tables that join a matchday which is over are not overdue before anyone could play them."""
    for table in added.filter(decided_at=None, round__ends_at__lte=timezone.now()).select_related("round"):
        table.postponed_to = _still_to_come(league, table.round.ends_at).ends_at
        rows.update([table], "postponed_to")


def _still_to_come(league: Tournament, first: datetime | None) -> Matchday:
    now = timezone.now()
    return next(each for each in matchdays(league, first) if each.starts_at >= now)


def move_round(round_id: int, by: User, starts_at: datetime, with_later: bool = False) -> None:
    """Its deadline follows. `with_later`, the rest are dated afresh from it, with holidays skipped."""
    with acting(_find(round_id).tournament_id, by, *UNDER_WAY) as league:
        moved = _find(round_id)
        _check_date(league, starts_at)
        later = league.rounds.filter(number__gt=moved.number) if with_later else ()
        if not _redate(league, [moved, *later], starts_at):
            return
        if moved.number == 1:
            league.starts_at = starts_at
        wake(league)
        act = "calendar_moved" if later else "round_moved"
        log.record(league, by, act, round=moved.number, when=starts_at.isoformat())


def _redate(league: Tournament, rounds: Sequence[Round], first: datetime) -> bool:
    """Whether any date changed. A postponement to before the new deadline goes, as does a time after it."""
    changed = []
    for each, dates in zip(rounds, matchdays(league, first), strict=False):
        if (each.starts_at, each.ends_at) != dates:
            unplayed = each.tables.filter(decided_at=None)
            unplayed.filter(postponed_to__lte=dates.ends_at).update(postponed_to=None)
            unplayed.filter(postponed_to=None, agreed_at__gt=dates.ends_at).update(agreed_at=None)
            each.starts_at, each.ends_at = dates
            changed.append(each)
    rows.update(changed, "starts_at", "ends_at")
    return bool(changed)


def postpone(table_id: int, by: User, until: datetime) -> None:
    """Give one table a deadline of its own. No other table waits for it, until the play-off or the end."""
    with acting_on_table(table_id, by, *UNDER_WAY) as (league, table):
        _check_date(league, until)
        if table.decided_at:
            raise Refusal("decided", _("This match already has a result."))
        if until <= timezone.now():
            raise Refusal("bad_date", _("That date has passed. Choose a later one."))
        if until == table.deadline:
            return
        table.postponed_to = None if until == table.round.ends_at else until
        if table.agreed_at and table.agreed_at > until:
            table.agreed_at = None
        rows.update([table], "postponed_to", "agreed_at")
        wake(league)
        home, away = table.places.values_list("entrant", flat=True)
        where = {"round": table.round.number, "table": table.number, "slot": table.slot}
        log.record(league, by, "postponed", entrant=home, other=away, when=until.isoformat(), **where)


def _find(round_id: int) -> Round:
    if (found := Round.objects.filter(pk=round_id).first()) is None:
        raise Refusal("not_found", _("That matchday is no longer in the calendar."))
    return found


def _check_date(league: Tournament, when: datetime) -> None:
    if not league.over_weeks:
        raise Refusal("not_found", _("Only a league has a calendar."))
    if abs(when - timezone.now()) > MAX_YEARS_AWAY * timedelta(days=366):
        message = _("Choose a date within %(years)s years of today.") % {"years": MAX_YEARS_AWAY}
        raise Refusal("bad_date", message)
