"""The first deal, once every seat is ready or a scheduled match has stopped waiting for some."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from games.matches.models import Match, Seat
from games.matches.play.finish import call_off
from games.matches.timing import deadlines
from games.rules.visibility import Event


def deal_if_ready(match: Match) -> Sequence[Event]:
    """Start a locked match if it is full and waits for nobody. The caller then saves it."""
    if not all(seat and seat.ready for seat in match.chairs):
        return ()
    step = match.rules.start(match.options, match.shuffle)
    match.status = Match.Status.PLAYING
    match.version += 1
    match.start_version = match.version
    match.started_at = timezone.now()
    if match.limit_seconds:
        match.ends_at = match.started_at + timedelta(seconds=match.limit_seconds)
    match.set_position(step.position)
    deadlines.start_turn(match, match.started_at)
    return step.events


def go_on_without(match: Match, missing: Sequence[Seat], how: Seat.Left, now: datetime) -> Sequence[Event]:
    """Drop these seats' parties from a locked scheduled match before its deal. The caller then saves it.

    With fewer than two parties left it is a walkover: the match is aborted, with `missing` as its leavers.
    """
    gone = {seat.party for seat in missing}
    staying = sorted((seat for seat in match.seated if seat.party not in gone), key=lambda seat: seat.number)
    if len({seat.party for seat in staying}) < 2:
        for seat in missing:
            seat.leave(how, now)
            seat.save()
        call_off(match, Match.Cause.WALKOVER, missing)
        return ()

    match.seats.filter(party__in=gone).delete()
    for number, seat in enumerate(staying):
        seat.number = number
        seat.save(update_fields=["number"])
    match.seated = staying
    match.options = {**match.options, "seats": len(staying)}
    match.version += 1
    return deal_if_ready(match)
