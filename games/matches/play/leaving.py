"""Resigning, standing up, and coming back."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import Refusal
from games.matches.models import Match, Seat
from games.matches.output import news
from games.matches.play.changes import locked, locked_for, save_and_publish, tell_earlier_table
from games.matches.play.deal import go_on_without
from games.matches.play.finish import call_off, finish
from games.matches.timing import deadlines
from games.rules.result import Reason
from games.rules.visibility import Event


def resign(*, match_id: str, user_id: int | None) -> None:
    """Give up the match, or just the seat while the table is still open."""
    with locked_for(user_id, match_id) as match:
        seat = match.seat_of(user_id)
        if seat is None or match.is_over or seat.left == Seat.Left.RESIGNED:
            raise Refusal("not_your_turn", _("You are not playing at this table."))
        now = timezone.now()
        events: Sequence[Event] = ()
        if match.status == Match.Status.PLAYING:
            _resign_from_play(match, seat, now)
        elif match.gives_walkovers:
            events = go_on_without(match, [seat], Seat.Left.RESIGNED, now)
        elif user_id == match.host_id:
            call_off(match, Match.Cause.CLOSED, [seat])
        elif match.status == Match.Status.OPEN:
            _free(match, seat)
        else:
            call_off(match, Match.Cause.LEFT, [seat])
        save_and_publish(match, events)


def stand_up(*, match_id: str, user_id: int | None) -> bool:
    """Leave an arranged table, which goes on waiting if another could take the seat. False once dealt."""
    with locked_for(user_id, match_id) as match:
        seat = match.seat_of(user_id)
        if seat is None or match.is_over:
            return True
        if match.status == Match.Status.PLAYING or not match.is_arranged:
            return False
        if user_id == match.host_id:
            call_off(match, Match.Cause.CLOSED, [seat])
        elif Match.objects.filter(rematch=match).exists():
            call_off(match, Match.Cause.DECLINED, [seat])
        elif seat.came_by or match.status == Match.Status.OPEN:
            _free(match, seat)
        else:
            call_off(match, Match.Cause.LEFT, [seat])
        save_and_publish(match)
        return True


def _free(match: Match, seat: Seat) -> None:
    match.seated.remove(seat)
    seat.delete()
    if match.status == Match.Status.STARTING:
        match.status = Match.Status.OPEN
        match.version += 1
        if match.is_live:  # where a `ready` also says that its player is there
            match.seats.filter(bot="").update(ready=False)
            for other in match.seated:
                other.ready = bool(other.bot)
    tell_earlier_table(match)


def resign_party(*, match_id: str, party: int) -> None:
    """Resign for each person of a scheduled match's party who is still at the table."""
    with locked(match_id) as match:
        for user_id in [seat.user_id for seat in match.seated if seat.party == party]:
            with suppress(Refusal):
                resign(match_id=match_id, user_id=user_id)


def _resign_from_play(match: Match, seat: Seat, now: datetime) -> None:
    seat.leave(Seat.Left.RESIGNED, now)
    seat.save()
    if match.is_deserted:
        finish(match, Reason.RESIGNED, now)
    elif seat == match.seat_to_move:
        deadlines.start_turn(match, now)


def reclaim(*, match_id: str, user_id: int | None) -> None:
    """Take back a seat that was lost to timeouts. Does nothing for anyone else."""
    with locked_for(user_id, match_id) as match:
        seat = match.seat_of(user_id)
        if not (user_id and seat) or seat.left != Seat.Left.TIMED_OUT or match.is_over:
            return
        seat.come_back()
        seat.save()
        news.forget_timeout(match, user_id)
        if seat == match.seat_to_move:
            deadlines.start_turn(match, timezone.now())
        save_and_publish(match)
