"""What becomes of the tables of an entrant who leaves a tournament. The caller holds its lock."""

from django.db.models import Q

from accounts.models import User
from games.matches.models import Match, Seat
from games.matches.play.changes import find
from games.matches.play.finish import abort
from games.matches.play.leaving import resign_party
from tournaments.engine import results
from tournaments.engine.matches import online_tables
from tournaments.engine.snapshot import table_of
from tournaments.engine.stages import undecided
from tournaments.models import Entrant, Table, Tournament


def unseat(tournament: Tournament, entrant: Entrant, by: User) -> None:
    # A table with a report was played, and waits for an organiser to confirm it.
    unreported = Q(reports=None) | Q(match__isnull=False)
    tables = undecided(tournament).filter(unreported, places__entrant=entrant).distinct()
    if tournament.online or tournament.over_weeks:
        results.lock_matches_of(tables.all())
        online_tables.take_results(tournament)  # of one that ended before its lock was ours
    for table in tables:
        if table.match and table.match.by_agreement and not table.match.started_at:
            results.call_off_matches(table)  # It would give no walkover.
        if table.match_id:
            _take_from_match(tournament, table, find(table.match_id), entrant, by)
        else:
            _leave(tournament, table, entrant)


def _leave(tournament: Tournament, table: Table, entrant: Entrant, by: User | None = None) -> None:
    """A lone opponent gets a walkover, and a larger table is played without them."""
    table.places.filter(entrant=entrant).update(absent=True)
    drawn = table_of(table)
    if len(drawn.entrants) - len(drawn.absent) < 2:
        results.store(tournament, table, results.Outcome(places=[1] * len(drawn.entrants)), by=by)


def _take_from_match(tournament: Tournament, table: Table, match: Match, entrant: Entrant, by: User) -> None:
    """To withdraw is to resign. For someone disqualified, or a bot, which can't resign, the match stops."""
    theirs = [seat for seat in match.seated if seat.party == entrant.pk and seat.left != Seat.Left.RESIGNED]
    if not theirs:
        return
    if entrant.status == Entrant.Status.WITHDRAWN and any(seat.user_id for seat in theirs):
        resign_party(match_id=match.pk, party=entrant.pk)
        online_tables.take_results(tournament)
        return
    abort(match_id=match.pk, party=entrant.pk)
    staying = {seat.party for seat in match.seated if not seat.left} - {entrant.pk}
    if match.state is not None and len(staying) < 2:
        seated, drawn = {seat.party for seat in match.seated}, table_of(table).entrants
        places = [1 if each in staying else 3 if each == entrant.pk else 2 for each in drawn]
        absent = [each for each in drawn if each not in seated]
        results.store(tournament, table, results.Outcome(places, absent=absent), by=by)
    else:
        _leave(tournament, table, entrant, by)
