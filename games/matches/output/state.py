"""The `state` message, which sockets and the HTTP API share."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache

from django.urls import reverse
from django.utils import timezone

from common.types import Json
from games.matches.models import Match, Seat
from games.matches.output import log
from games.ratings.models import RatingChange
from games.rules.visibility import Event


def current_state(match: Match, user_id: int | None, *, since: int | None = None) -> Json:
    """The state for a user who knows version `since`, or who needs the whole log of this hand."""
    seat = match.seat_of(user_id)
    events = log.of_hand(match) if since is None else log.after(match, since)
    return state_messages(match, [seat.number if seat else None], events)[0]


def state_messages(match: Match, seats: Iterable[int | None], events: Sequence[Event]) -> list[Json]:
    """One message for each of `seats`, where None is a spectator."""
    changes = _rating_changes(match)
    ratings = {change.seat: _rating(change) for change in changes}
    host = match.seat_of(match.host_id)
    public = {
        "type": "state",
        "id": match.id,
        "version": match.version,
        "status": match.status,
        "commitment": match.commitment,
        "result": match.result,
        "called_off": match.called_off,
        "game": match.game,
        "options": match.options,
        "ranked": match.ranked,
        "void": any(change.result.void for change in changes),
        "private": match.private,
        "fixture": match.is_fixture,
        "host": host.number if host else None,
        "hints": match.allows_hints,
        "rematch": _rematch(match),
        "sides": match.sides,
        "players": [_player(seat, ratings) if seat else None for seat in match.chairs],
        "clock": _clock(match, timezone.now()),
    }
    return [
        {
            **public,
            "seat": seat,
            "view": _view(match, seat),
            "events": [event.seen_by(seat) for event in events],
        }
        for seat in seats
    ]


def _view(match: Match, seat: int | None) -> Json | None:
    if match.position is None:
        return None
    view = match.position.view(seat)
    if match.is_over:
        # The rules don't know that a match was cut short, and would still offer moves.
        view |= {"turn": None} | {key: [] for key in ("legal", "actions") if key in view}
    return view


def _player(seat: Seat, ratings: dict[int, Json]) -> Json:
    user = seat.user
    return {
        **seat.names,
        "bot": bool(seat.bot),
        "bot_account": bool(user and user.is_bot),
        "guest": bool(user and user.is_guest),
        "profile": _profile_address(user.username) if user and not user.is_deleted else None,
        "ready": seat.ready,
        "present": seat.present,
        "left": seat.left or None,
        "timeouts": seat.timeouts,
        "reserve": round(seat.reserve_left, 1),
        "rating": ratings.get(seat.number),
    }


@lru_cache(maxsize=8192)  # two of these took as long as all the rest of a message
def _profile_address(username: str) -> str:
    return reverse("profiles:profile", args=[username])


def _rematch(match: Match) -> Json | None:
    if (again := match.rematch_on_offer) is None:
        return None
    waiting = [seat.number for seat in match.seated if again.seat_of(seat.user_id)]
    return {"id": again.id, "waiting": sorted(waiting)}


def _rating_changes(match: Match) -> list[RatingChange]:
    if not (match.ranked and match.status == Match.Status.FINISHED):
        return []
    return list(RatingChange.objects.filter(result__key=match.id).select_related("result"))


def _rating(change: RatingChange) -> Json:
    return {
        "before": change.shown_before,
        "after": change.shown_after,
        "provisional": change.provisional,
        "reasons": change.reasons,
    }


def _clock(match: Match, now: datetime) -> Json:
    """Times are seconds from now, so that a device with a wrong clock still shows them right."""
    clock = match.clock
    turn_left = reserve_left = ready_left = None
    if countdown := match.countdown:
        turn_left, reserve_left = round(countdown.turn_left(now), 1), round(countdown.reserve_left(now), 1)
    if match.status == Match.Status.STARTING and match.deadline:
        ready_left = _seconds_until(match.deadline, now)
    return {
        "pace": match.pace,
        "turn": clock.turn,
        "reserve": clock.reserve,
        "turn_left": turn_left,
        "reserve_left": reserve_left,
        "ready_left": ready_left,
        "limit": match.limit_seconds,
        "limit_left": match.ends_at and _seconds_until(match.ends_at, now),
        "overtime": match.is_in_overtime,
    }


def _seconds_until(moment: datetime, now: datetime) -> float:
    return round(max((moment - now).total_seconds(), 0), 1)
