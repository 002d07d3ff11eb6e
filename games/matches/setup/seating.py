"""From an empty table to a full one whose players are ready."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import one_at_a_time
from accounts.moderation.blocks import kept_apart, wary_of
from common import rows
from common.queries import fetch
from common.refusals import Refusal
from common.types import Json
from games.matches.models import AnyClock, Match, Pace, Seat
from games.matches.play.changes import find, locked, save_and_publish, tell_earlier_table
from games.matches.play.deal import deal_if_ready
from games.matches.play.finish import call_off
from games.matches.setup import invite_links, offer
from games.matches.setup.entitlement import check_may_sit
from games.matches.timing import deadlines, downtime

#: A user, or a bot of the level named.
Player = User | str

#: Sent with `match` and `seat` when someone joins a table, which is locked and not saved yet.
seat_taken = Signal()
#: Sent with an open `match` that is not live. Whoever keeps its free seat for a user answers with that user.
keeping_seat = Signal()


def open_table(
    *,
    host: User,
    game: str,
    options: object = None,
    bots: Sequence[str] = (),
    clock: AnyClock | None = None,
    ranked: bool = False,
    private: bool = False,
) -> Match:
    clock = offer.checked_clock(clock)
    checked = offer.checked_options(game, options, ranked=ranked, pace=clock.pace)
    offer.check_bots(game, bots, free_seats=checked["seats"] - 1)
    if ranked and (bots or checked["seats"] != 2):
        raise Refusal("bad_options", _("A ranked table is for two people, with no bots."))

    with one_at_a_time(host):
        return create_match(
            game=game,
            options=checked,
            clock=clock,
            players=[host, *bots],
            ranked=ranked,
            private=private,
            host=host,
        )


def create_match(
    *,
    game: str,
    options: Json,
    clock: AnyClock,
    players: Sequence[Player | None],
    ranked: bool = False,
    private: bool = False,
    host: User | None = None,
) -> Match:
    """A table on terms that were checked already, with `players` in seat order and None for a free seat."""
    with transaction.atomic():
        if host:
            check_may_sit(host, ranked=ranked, pace=clock.pace)
        match = Match.objects.create(
            game=game,
            options=options,
            **clock.columns,
            ranked=ranked,
            private=private,
            host=host,
            due_at=timezone.now() + deadlines.TABLE_WAIT,
            credited=downtime.so_far(clock),
        )
        match.seated = []  # which spares reading them
        for number, player in enumerate(players):
            if player is not None:
                take_seat(match, player, number)
        save_and_publish(match)
    return match


def join(*, match_id: str, user: User, key: str = "") -> Seat:
    """Take a free seat, perhaps with the `key` of a player's link. Someone who has one already keeps it."""
    with one_at_a_time(user), locked(match_id) as match:
        if seat := match.seat_of(user.pk):
            return seat
        check_may_join(match, user, key)
        inviter, earlier = invite_links.inviter(match, key), _earlier_seat(match, user)
        # A rematch is played in the same seats, unless its host has moved them.
        number = earlier.number if earlier and not match.chairs[earlier.number] else match.chairs.index(None)
        seat = take_seat(match, user, number)
        seat.came_by = earlier.came_by if earlier else Seat.Door.LOBBY
        seat.save(update_fields=["came_by"])
        if inviter:
            match.seats.filter(pk__in=[seat.pk, inviter.pk]).update(came_by=Seat.Door.LINK)
        if earlier:
            tell_earlier_table(match)
        seat_taken.send(Match, match=match, seat=seat)
        save_and_publish(match)
        return seat


def check_may_join(match: Match, user: User | None, key: str = "") -> None:
    """For a user with no seat here or, with None, for the guest that a visitor would become."""
    check_open(match)
    people = {seat.user_id: seat.user for seat in match.seated if seat.user}
    if user and kept_apart(user.pk) & people.keys():
        raise Refusal(
            "blocked", _("You can't sit here: you and a player at this table are kept apart by a block.")
        )
    check_not_kept(match, user)
    if _earlier_match_id(match):
        if not (user and _earlier_seat(match, user)):
            raise Refusal("full", _("These seats are kept for a rematch."))
    elif (
        not (match.private or invite_links.inviter(match, key))
        and wary_of(user).filter(blocker__in=people).exists()
    ):
        raise Refusal(
            "blocked", _("New players need an invitation to this table. Ask a player for its link.")
        )
    if user:
        check_may_sit(user, ranked=match.ranked, pace=match.pace, beside=list(people.values()))


def kept_for(match: Match) -> User | None:
    """Whoever was challenged to this open table."""
    answers: list[Any] = [] if match.is_live else keeping_seat.send(Match, match=match)
    return next((user for _receiver, user in answers if user), None)


def check_not_kept(match: Match, user: User | None) -> None:
    if kept_for(match) not in (None, user):
        raise Refusal("full", _("This seat is kept for the player who was challenged."))


def check_open(match: Match) -> None:
    if match.is_over:
        raise Refusal("over", _("This match is over."))
    if match.status != Match.Status.OPEN:
        raise Refusal("full", _("This table is full."))


def _earlier_seat(match: Match, user: User) -> Seat | None:
    earlier = _earlier_match_id(match)
    return Seat.objects.filter(match=earlier, user=user).first() if earlier else None


def _earlier_match_id(match: Match) -> str | None:
    """That of the match whose rematch this is."""
    found = fetch(f"SELECT id FROM {Match._meta.db_table} WHERE rematch_id = %s", match.id)
    return found[0][0] if found else None


def get_ready(*, match_id: str, user_id: int | None, cut: str) -> None:
    """Counts only while the match `takes_ready`, and the first cut stands."""
    if not _awaited(find(match_id), user_id):  # a page says it after each state, and a repeat needs no lock
        return
    with locked(match_id) as match:
        if (seat := _awaited(match, user_id)) is None:
            return
        seat.cut = seat.cut if seat.ready_at else cut
        seat.ready, seat.ready_at = True, timezone.now()
        rows.update([seat], "ready", "ready_at", "cut")
        if match.is_live and match.is_arranged and all(each.ready for each in match.seated):
            _ask_again(match, ready_before=seat.ready_at - deadlines.READY_WAIT)
        save_and_publish(match, deal_if_ready(match))


def _awaited(match: Match, user_id: int | None) -> Seat | None:
    seat = match.seat_of(user_id)
    return seat if match.takes_ready and seat and not seat.ready else None


def _ask_again(match: Match, *, ready_before: datetime) -> None:
    """Whoever has waited long may have wandered off, and the deal would start their clock."""
    stale = [seat for seat in match.seated if seat.ready_at and seat.ready_at < ready_before]
    for seat in stale:
        seat.ready = False
        seat.save(update_fields=["ready"])
    match.version += bool(stale)  # a program answers each version once


def take_seat(match: Match, player: Player, number: int) -> Seat:
    """Fill a free seat of a locked match, which the caller then saves."""
    seat = new_seat(match, player, number)
    store_seats(match, [seat])
    return seat


def new_seat(match: Match, player: Player, number: int, *, party: int | None = None) -> Seat:
    """The same in memory alone, for `store_seats`."""
    seat = Seat(match=match, number=number, party=party, reserve_left=match.clock.reserve)
    if isinstance(player, str):
        seat.bot, seat.ready, seat.present = player, True, True
    elif match.ranked and player.is_guest:
        raise Refusal("guest", _("Ranked matches need an account. Create one, and you keep your history."))
    else:
        seat.user = player
    match.seated.append(seat)
    if all(match.chairs):
        match.status = Match.Status.STARTING
        match.version += 1
        deadlines.wait_for_ready(match, timezone.now())
    return seat


def store_seats(match: Match, seats: Sequence[Seat]) -> None:
    Seat.objects.bulk_create(seats)
    user_ids = [seat.user_id for seat in seats if seat.user_id]
    if match.ranked and match.is_live and user_ids:
        # Afterwards, since the caller may hold locks that come after a match's.
        transaction.on_commit(lambda: _give_up_other_ranked_tables(user_ids, match), robust=True)


def _give_up_other_ranked_tables(user_ids: Sequence[int], taken: Match) -> None:
    waiting = Seat.objects.filter(
        user__in=user_ids,
        match__ranked=True,
        match__pace=Pace.LIVE,
        match__host__isnull=False,
        match__status__in=[Match.Status.OPEN, Match.Status.STARTING],
    ).exclude(match=taken.pk)
    for seat_id, match_id, user_id in waiting.values_list("pk", "match", "user"):
        with locked(match_id) as match:
            if waiting.filter(pk=seat_id).exists():  # still, now that it is locked
                call_off(match, Match.Cause.ELSEWHERE, [match.seat_of(user_id)])
                save_and_publish(match)
