"""Who is notified of what in a locked match, in the transaction of its change. notifications.py words it.

A live match tells of nothing but its end, and only to a player who is not connected.
"""

from collections.abc import Iterable
from contextlib import suppress

from django.db import OperationalError

from accounts.models import User
from accounts.notifications import inbox
from accounts.presence import is_looking
from games.matches.models import Match, Seat

CALLS = ("your_turn", "time_running_out")
#: Whoever called a table off in one of these ways knows of it.
OWN_DOING = (Match.Cause.CLOSED, Match.Cause.LEFT, Match.Cause.DECLINED, Match.Cause.ELSEWHERE)


def call_players(match: Match) -> None:
    """Notify those for whom it has begun to wait since it was read, and clear what has been answered."""
    if match.is_live:
        return
    calls, made = match.calls, match.calls_made
    if answered := made - calls:
        inbox.clear(_about(match), user_ids=[user_id for user_id, _ in answered], kinds=CALLS)
    _call(
        match, "your_turn", [seat for seat in match.awaited if (seat.user_id, match.version) in calls - made]
    )
    match.calls_made = calls


def remind(match: Match) -> None:
    _call(match, "time_running_out", match.awaited)


def tell_of_timeout(match: Match, number: int) -> None:
    """Apart from the calls, since their next turn may come at once and must not replace it."""
    seat = match.chairs[number]
    if seat and not match.is_over:
        inbox.notify_each("turn_played", [_news(match, seat, _about_timeout(match), left=bool(seat.left))])


def forget_timeout(match: Match, user_id: int) -> None:
    if not match.is_live:
        inbox.clear(_about_timeout(match), user_ids=[user_id])


def tell_of_end(match: Match, *, mover: int | None) -> None:
    if not match.is_live:
        inbox.clear(_about(match), kinds=CALLS)
        inbox.clear(_about_timeout(match))
    elif match.state is None:
        return
    cause = match.called_off["cause"] if match.called_off else None
    if cause == Match.Cause.UNACCEPTED:  # the answer to a challenge is news of its own
        return
    if match.is_solo and cause in (Match.Cause.IDLE, Match.Cause.NOT_READY):  # long since forgotten
        return
    aware = match.called_off["seats"] if match.called_off and cause in OWN_DOING else [mover]
    seats = [seat for seat in match.seated if seat.number not in aware and _would_miss_end(match, seat)]
    if news := [_news(match, seat, _about(match), outcome=_outcome(match, seat)) for seat in seats]:
        inbox.notify_each("match_ended", news)


def mark_seen(match: Match, user: User) -> None:
    """For a user who opens its page, which holds no lock. A call stays until it is answered."""
    has_just_filled = match.is_arranged and match.status == Match.Status.STARTING
    if not match.is_live or match.is_over or has_just_filled:
        with suppress(OperationalError):  # a full or busy database must not cost them the page
            inbox.mark_read(user.notifications.filter(match_id=match.id).exclude(kind__in=CALLS))


def _would_miss_end(match: Match, seat: Seat) -> bool:
    """Nothing is news to someone who left, except that their own timeout has just ended the match."""
    just_timed_out = seat.left == Seat.Left.TIMED_OUT and seat.left_at == match.finished_at
    if seat.user_id is None or (seat.left and not just_timed_out):
        return False
    if match.is_live:
        return not seat.present
    if not is_looking(seat.user_id, match.get_absolute_url()):
        return True
    # The roll of pages lags behind one that has just been closed. Whoever hides is never `present`.
    return not (seat.present or (seat.user and seat.user.hides_presence))


def _outcome(match: Match, seat: Seat) -> str:
    if match.status == Match.Status.ABORTED:
        return "called_off"
    if seat.left:
        return "timed_out"
    if seat.place != 1:
        return "lost"
    return "won" if match.result and match.result["places"].count(1) == 1 else "drawn"


def _call(match: Match, kind: str, seats: Iterable[Seat]) -> None:
    until = match.turn_ends_at
    facts = {"ready": match.takes_ready, "until": until and until.isoformat()}
    if news := [_news(match, seat, _about(match), **facts)._replace(due_at=until) for seat in seats]:
        inbox.notify_each(kind, news)


def _news(match: Match, seat: Seat, about: str, **facts: object) -> inbox.News:
    assert seat.user_id
    others = [other.user_id for other in match.seated if other.user_id and other is not seat]
    facts |= {"game": match.game, "people": others}
    return inbox.News(seat.user_id, about, match.get_absolute_url(), facts, match.id)


def _about(match: Match) -> str:
    return f"match:{match.id}"


def _about_timeout(match: Match) -> str:
    return f"timeout:{match.id}"
