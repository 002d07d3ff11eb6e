"""A league's table is played online once one side offers it and the other accepts.

Its match gives no walkover. If it is never dealt, the table is free again.
"""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from common import rows
from common.refusals import Refusal, why_refused
from games.matches.clock import SlowClock
from games.matches.models import Match, Pace
from games.matches.setup.entitlement import check_not_playing_ranked
from games.matches.setup.offer import checked_options
from games.matches.setup.scheduled import create_scheduled
from games.matches.timing import downtime
from tournaments.engine.league import reports
from tournaments.engine.league.acting import Asking, as_a_side
from tournaments.engine.league.state import for_states, states_of
from tournaments.engine.matches import busy, online_tables
from tournaments.engine.stages import Status, undecided
from tournaments.formats import catalog
from tournaments.models import Member, Tournament
from tournaments.news import league as news

#: An offer to play live is an offer to play now.
LIVE_OFFER_LASTS = timedelta(minutes=15)
#: For all the players of a live match, from when it is accepted.
TIME_TO_SIT_DOWN = timedelta(minutes=5)
#: A match that ends asks for a look at once. These are for when that is lost in a crash.
LOOK_AGAIN_AFTER = {Pace.LIVE: timedelta(minutes=1), Pace.SLOW: timedelta(hours=1)}


def offer(*, table_id: int, entrant_id: int, pace: str, by: User | None = None) -> Match | None:
    """If the other side has offered the same, that is a yes, and it gives their match."""
    if pace not in (Pace.LIVE, Pace.SLOW):
        raise Refusal("bad_clock", _("Choose a live match or one by turns."))
    with as_a_side(table_id, entrant_id, by) as asking:
        if (match := asking.state.match) and match.pace == pace and not match.is_over:
            return match
        asking.require("offer", _("To play online, every player of both sides needs an account."))
        standing = asking.state.offer
        if standing and standing.pace == pace:
            return None if standing.by == entrant_id else _open(asking, standing.pace)
        asking.count_against_limit()
        until = timezone.now() + LIVE_OFFER_LASTS if pace == Pace.LIVE else None
        asking.arrange(offered_by_id=entrant_id, offered_pace=pace, offered_until=until)
        news.offered(asking.tournament, asking.table, to=asking.opponent, until=until)
        return None


def accept(*, table_id: int, entrant_id: int, pace: str, by: User | None = None) -> Match:
    """`pace` is that of the offer, as they were shown it."""
    with as_a_side(table_id, entrant_id, by) as asking:
        if (match := asking.state.match) and not match.is_over:
            return match
        gone = _("That offer no longer stands. You can make one yourself.")
        asking.require("accept_offer", gone)
        if asking.state.offer is None or asking.state.offer.pace != pace:
            raise Refusal("stale", gone)
        return _open(asking, asking.state.offer.pace)


def decline(*, table_id: int, entrant_id: int, by: User | None = None) -> None:
    """Turn down the other side's offer, or take back one's own."""
    with as_a_side(table_id, entrant_id, by) as asking:
        if standing := asking.state.offer:
            asking.arrange(offered_by=None)
            to = None if standing.by == entrant_id else standing.by
            news.offer_declined(asking.tournament, asking.table, to=to)


def _open(asking: Asking, pace: Pace) -> Match:
    tournament, table = asking.tournament, asking.table
    found = Member.objects.filter(entrant__in=asking.state.sides).select_related("user")
    members = list(found.annotate(claimed=busy.claiming_user()))
    parties = {
        side: [each.user for each in members if each.entrant_id == side and each.user]
        for side in asking.state.sides
    }
    people = [user for users in parties.values() for user in users]
    ranked = _is_rated(tournament, pace) and not any(user.is_guest for user in people)
    if pace == Pace.LIVE:
        engaged = busy.among([user.pk for user in people]) | dict(busy.awaited()).keys()
        engaged |= {each.user_id for each in members if not each.claimed}
        for user in people:
            if user.pk in engaged or (ranked and why_refused(check_not_playing_ranked, user)):
                message = _("%(name)s is in another match right now. Try again when it ends.")
                raise Refusal("playing", message % {"name": user})
    table.match = match = create_scheduled(
        game=tournament.game,
        options=tournament.options,
        clock=tournament.clock if pace == Pace.LIVE else SlowClock(tournament.slow_days),
        parties=parties,
        grace_seconds=int(TIME_TO_SIT_DOWN.total_seconds()),
        by_agreement=True,
        going_on=catalog.going_on(tournament.plan, table.slot, len(parties)),
        ranked=ranked,
        private=tournament.private,
    )
    rows.update([table], "match")
    asking.arrange(offered_by=None, proposed_by=None)
    news.match_opened(tournament, table)
    return match


def leaves_slow_unrated(league: Tournament) -> bool:
    """Whether it is rated, but at a target that ranked slow matches lack."""
    return league.rated and not _is_rated(league, Pace.SLOW)


def _is_rated(tournament: Tournament, pace: Pace) -> bool:
    """The league's terms were checked for live matches. Ranked slow ones have targets of their own."""
    if not tournament.rated or pace == Pace.LIVE:
        return tournament.rated
    return not why_refused(checked_options, tournament.game, tournament.options, ranked=True, pace=pace)


def attend(tournament: Tournament) -> datetime | None:
    """Do what is due at a locked league's tables, and say when something next will be, if ever."""
    online_tables.take_results(tournament)
    looks = _looks_at_matches(tournament)
    if tournament.status == Status.RUNNING:
        looks += [*_let_reports_stand(tournament), *news.remind(tournament)]
    return min(looks, default=None)


def _looks_at_matches(tournament: Tournament) -> list[datetime]:
    """Often while a live one waits for its players, who are called or let be at each look."""
    matches = undecided(tournament).exclude(match=None).values_list("match__pace", "match__status")
    waits = (
        online_tables.LOOK_AGAIN_AFTER
        if (pace, status) == (Pace.LIVE, Match.Status.STARTING)
        else LOOK_AGAIN_AFTER[Pace(pace)]
        for pace, status in matches
    )
    return [timezone.now() + wait for wait in waits]


def _let_reports_stand(tournament: Tournament) -> list[datetime]:
    """Gives the times of those that are left."""
    # Past the web's last heartbeat, an outage may have begun that doesn't show yet.
    known_up_until = min(downtime.heartbeats().web, timezone.now())
    tables = list(for_states(undecided(tournament).filter(arrangement__stands_at__isnull=False)))
    states, later = states_of(tournament, tables), []
    for table in tables:
        stands_at = states[table.pk].stands_at
        if stands_at and stands_at <= known_up_until:
            reports.let_stand(tournament, table, states[table.pk])
        elif stands_at:
            later.append(max(stands_at, timezone.now() + online_tables.LOOK_AGAIN_AFTER))
    return later
