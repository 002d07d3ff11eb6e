"""What the host of a casual table can arrange before the deal."""

from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from games.matches.models import Match, Seat
from games.matches.play.changes import locked, save_and_publish, tell_earlier_table
from games.matches.play.deal import deal_if_ready
from games.matches.setup import offer
from games.matches.setup.seating import check_not_kept, check_open, take_seat


def fill_with_bots(*, match_id: str, user: User, level: str) -> None:
    with locked(match_id) as match:
        _check_host(match, user)
        check_open(match)
        check_not_kept(match, None)
        offer.check_bots(match.game, [level], free_seats=match.chairs.count(None))
        while None in match.chairs:
            take_seat(match, level, match.chairs.index(None))
        tell_earlier_table(match)
        save_and_publish(match, deal_if_ready(match))  # unless it is live, its people may be ready already


def swap_seats(*, match_id: str, user: User, first: int, second: int) -> None:
    """Exchange two chairs, taken or free, which is how partners are chosen, until the host is ready."""
    with locked(match_id) as match:
        _check_host(match, user)
        host = match.seat_of(user.pk)
        if match.status != Match.Status.STARTING or host is None or host.ready:
            check_open(match)
        chairs = match.chairs
        if not {first, second} <= set(range(len(chairs))):
            raise Refusal("bad_seat", _("This table has no such seat."))
        # By way of a spare number, since no two seats may share one even for a moment.
        for seat, number in ((chairs[first], len(chairs)), (chairs[second], first), (chairs[first], second)):
            _move(seat, number)
        save_and_publish(match)


def _move(seat: Seat | None, number: int) -> None:
    if seat:
        seat.number = number
        seat.save(update_fields=["number"])


def _check_host(match: Match, user: User) -> None:
    if match.host_id != user.pk or match.ranked:
        raise Refusal("forbidden", _("Only the host of a casual table can arrange it."))
