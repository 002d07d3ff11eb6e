"""The one place where a match ends."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from common import rows
from common.types import Json
from games.matches.models import Match, Seat, Visit
from games.matches.output import log, news
from games.matches.output.records import rated_sides
from games.matches.play.changes import locked, save_and_publish, tell_earlier_table
from games.matches.signals import match_ended
from games.ratings.update_ratings import rate
from games.rules.record import Replay
from games.rules.result import Reason, conclude


def finish(match: Match, reason: Reason, now: datetime, *, mover: int | None = None) -> None:
    """Store the result of a locked match and its ratings. The caller then saves the match.

    `mover` is the seat of a person whose own move ended it.
    """
    leavers = sorted((seat.left_at, seat.number) for seat in match.seated if seat.left_at)
    result = conclude(match.rules, match.options, match.position, reason, [number for _, number in leavers])

    match.result = result
    match.status = Match.Status.ABORTED if reason is Reason.ABORTED else Match.Status.FINISHED
    match.finished_at = now
    match.turn = match.due_at = match.turn_ends_at = match.ends_at = None
    if reason is not Reason.TARGET:  # the last move has raised it already
        match.version += 1
    if reason is not Reason.ABORTED:
        _place_and_rate(match, result, now)
    Visit.objects.filter(seat__in=[seat.pk for seat in match.seated]).delete()
    news.tell_of_end(match, mover=mover)
    match_ended.send(Match, match=match)


def _place_and_rate(match: Match, result: Json, now: datetime) -> None:
    for seat in match.seated:
        side = match.side_of(seat.number)
        seat.place, seat.score = result["places"][side], result["scores"][side]
    rows.update(match.seated, "place", "score")
    if match.ranked:
        rate(
            key=match.id,
            ladder=match.rules.ladder(match.options),
            sides=rated_sides(match),
            at=now,
            slow_since=None if match.is_live else match.started_at,
        )


def call_off(match: Match, cause: Match.Cause, seats: Iterable[Seat | None] = ()) -> None:
    """End a locked match unrated, for a cause that is about `seats`. The caller then saves the match."""
    match.called_off = {"cause": cause.value, "seats": sorted(seat.number for seat in seats if seat)}
    finish(match, Reason.ABORTED, timezone.now())
    tell_earlier_table(match)


def abort(
    *,
    match_id: str,
    cause: Match.Cause = Match.Cause.TOURNAMENT,
    user_id: int | None = None,
    party: int | None = None,
) -> bool:
    """Call a match off from outside, perhaps because of one user or party. False if it was over already."""
    with locked(match_id) as match:
        if match.is_over:
            return False
        if match.state is not None:
            # A match may be stuck because its stored position is damaged. Its moves still give the right one.
            replay = Replay(match.rules, match.options, match.shuffle)
            match.position = replay.play_all(log.played_moves(match)).position
            match.state = match.position.dump()
        of_party = [seat for seat in match.seated if party and seat.party == party]
        call_off(match, cause, [match.seat_of(user_id), *of_party])
        save_and_publish(match)
        return True
