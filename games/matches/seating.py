"""From an empty table to the first deal."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.matches import clocks, offer
from games.matches.changes import locked, save_and_publish
from games.matches.models import Clock, Match, Seat
from games.matches.refusals import Refusal
from games.rules.game import Event


def open_table(
    *,
    host: User,
    game: str,
    options: object = None,
    bots: Sequence[str] = (),
    clock: Clock | None = None,
    ranked: bool = False,
    private: bool = False,
) -> Match:
    checked = offer.checked_options(game, options, ranked=ranked)
    clock = offer.checked_clock(clock)
    offer.check_bots(bots, free_seats=checked["seats"] - 1)
    if ranked and (bots or checked["seats"] != 2):
        raise Refusal("bad_options", _("A ranked table is for two people, with no bots."))

    with transaction.atomic():
        match = Match.objects.create(
            game=game,
            options=checked,
            turn_seconds=clock.turn,
            reserve_seconds=clock.reserve,
            ranked=ranked,
            private=private,
            host=host,
            due_at=timezone.now() + clocks.EMPTY_TABLE_WAIT,
        )
        _take_seat(match, host)
        for level in bots:
            _take_seat(match, level)
        save_and_publish(match)
    return match


def join(*, match_id: str, user: User) -> Seat:
    """Take a free seat. Someone who has one already keeps it."""
    with locked(match_id) as match:
        if seat := match.seat_of(user.pk):
            return seat
        if match.is_over:
            raise Refusal("over", _("This match is over."))
        if match.status != Match.Status.OPEN:
            raise Refusal("full", _("This table is full."))
        seat = _take_seat(match, user)
        save_and_publish(match)
        return seat


def get_ready(*, match_id: str, user_id: int | None, cut: str) -> None:
    """Counts only while the match is starting, and the first cut stands."""
    with locked(match_id) as match:
        seat = match.seat_of(user_id)
        if match.status != Match.Status.STARTING or seat is None or seat.ready:
            return
        seat.ready, seat.cut = True, cut
        seat.save(update_fields=["ready", "cut"])
        events = _deal(match) if all(seat.ready for seat in match.seated) else ()
        save_and_publish(match, events)


def _take_seat(match: Match, player: User | str) -> Seat:
    """Seat a user, or a bot of the level named."""
    seat = Seat(match=match, number=match.chairs.index(None), reserve_left=match.reserve_seconds)
    if isinstance(player, str):
        seat.bot, seat.ready, seat.present = player, True, True
    else:
        seat.user = player
    seat.save()
    match.seated.append(seat)
    if all(match.chairs):
        match.status = Match.Status.STARTING
        match.version += 1
        match.due_at = timezone.now() + clocks.READY_WAIT
    return seat


def _deal(match: Match) -> Sequence[Event]:
    step = match.rules.start(match.options, match.shuffle)
    match.status = Match.Status.PLAYING
    match.version += 1
    match.start_version = match.version
    match.started_at = timezone.now()
    match.set_position(step.position)
    clocks.start_turn(match, match.started_at)
    return step.events
