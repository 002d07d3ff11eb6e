"""Moves an online tournament or a league on from whatever state it is stored in.

So it can be repeated, and a crash costs only ten seconds.

A large round opens a few tables at a time, as fast as their players arrive, and each table's grace runs from
its own call.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from common.background import claim
from common.process_pool import think
from common.refusals import Refusal
from games.matches.timing import downtime
from tournaments.engine import absence
from tournaments.engine.changes import changing
from tournaments.engine.league import playing
from tournaments.engine.matches import online_tables
from tournaments.engine.rounds import draw_next
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import UNDER_WAY, Status, undecided
from tournaments.engine.start import start
from tournaments.formats import catalog
from tournaments.models import Tournament

#: The most that a lost task or a crash delays a tournament.
LOOK_AGAIN = timedelta(seconds=10)


def advance(tournament_id: str) -> datetime | None:
    """Safe to repeat, and to run twice at once. Each step commits. Gives the time of the next."""
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    if tournament is None:
        return None
    if tournament.over_weeks:
        return _advance_league(tournament_id)
    if tournament.starts_by_itself and tournament.starts_at <= timezone.now():
        with suppress(Refusal):  # Someone else has started or cancelled it.
            start(tournament_id=tournament_id)
    tournament, between_rounds = _attend(tournament_id)
    is_time = between_rounds and (_break_is_over(tournament) or _was_last_round(tournament))
    if not is_time or _waits_for_absentees(tournament):
        return tournament.due_at
    return _attend(tournament_id)[0].due_at if _draw(tournament) else None


def _advance_league(tournament_id: str) -> datetime | None:
    """It sleeps until something is due. Once all is played, it draws the play-off's next round, or ends."""
    with changing(tournament_id) as league:
        wanted = playing.attend(league) if league.status in UNDER_WAY else None
        all_played = league.status == Status.RUNNING and not undecided(league).exists()
        league.due_at = timezone.now() + LOOK_AGAIN if all_played else wanted
    if not all_played:
        return league.due_at
    return _advance_league(tournament_id) if _draw(league) else None


def _attend(tournament_id: str) -> tuple[Tournament, bool]:
    """See to the tables and set the due time. Also says whether the next draw waits for no result."""
    with changing(tournament_id) as tournament:
        if not tournament.online or tournament.status not in UNDER_WAY:
            tournament.due_at = tournament.starts_at if tournament.starts_by_itself else None
            return tournament, False
        wanted = online_tables.attend(tournament)
        now, in_play = timezone.now(), undecided(tournament).exists()
        expected = undecided(tournament).exclude(match=None)
        if tournament.status == Status.PAUSED and not expected.exists():
            tournament.due_at = None
            return tournament, False
        if not in_play:
            wanted = ends if (ends := break_ends_at(tournament)) > now else None
        tournament.due_at = min(wanted or now + LOOK_AGAIN, now + LOOK_AGAIN)
        return tournament, not in_play


def break_ends_at(tournament: Tournament) -> datetime:
    """When the next round is drawn, once every table has its result."""
    if (last := _last_result_at(tournament)) is None:
        return min(tournament.created_at, timezone.now())  # the clock may have been set back since
    return last + timedelta(seconds=tournament.break_seconds)


def _last_result_at(tournament: Tournament) -> datetime | None:
    last: datetime | None = tournament.rounds.aggregate(last=Max("tables__decided_at"))["last"]
    return last


def _waits_for_absentees(tournament: Tournament) -> bool:
    """Before it ends for want of players, they get as long to come back as to come to a table."""
    if not tournament.entrants.filter(away=True).exists() or (last := _last_result_at(tournament)) is None:
        return False
    in_time = timezone.now() < last + timedelta(seconds=tournament.grace_seconds)
    return in_time and absence.is_short_of_players(snapshot_of(tournament))


def _break_is_over(tournament: Tournament) -> bool:
    return break_ends_at(tournament) <= timezone.now()


def _was_last_round(tournament: Tournament) -> bool:
    """Nobody should sit through a break to see the podium."""
    whole = snapshot_of(tournament)
    return len(whole.rounds) >= (catalog.rounds_expected(whole) or 0) and think(catalog.is_over, whole)


def _draw(tournament: Tournament) -> bool:
    """Whether there is a new round."""
    # Only one draw could be stored anyway. This keeps the others from using up the worker's threads.
    with claim(f"drawing:{tournament.pk}", seconds=LOOK_AGAIN.total_seconds()) as claimed:
        try:
            drawn = claimed and draw_next(tournament_id=tournament.pk)
        except Refusal:  # It was paused, corrected or drawn meanwhile.
            return False
    if drawn:
        downtime.follow_clock()
    return bool(drawn)
