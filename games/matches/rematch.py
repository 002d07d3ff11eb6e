"""The same table again, once a match is over."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation import one_at_a_time
from games.matches import offer, seating
from games.matches.changes import find, locked, save_and_publish
from games.matches.finish import call_off
from games.matches.models import Clock, Match
from games.matches.refusals import Refusal


def rematch(*, match_id: str, user: User) -> Match:
    """The first to ask opens the table, and the others take their seats at it. Safe to repeat."""
    with one_at_a_time(user), locked(match_id) as match:
        if match.seat_of(user.pk) is None:
            raise Refusal("forbidden", _("Only its players can ask for a rematch."))
        if match.is_fixture:
            raise Refusal("forbidden", _("A tournament's match has no rematch."))
        if not match.is_over:
            raise Refusal("not_over", _("A rematch has to wait until this match is over."))
        if match.rematch and not match.rematch.is_over:
            seating.join(match_id=match.rematch.id, user=user)
        else:
            match.rematch = _open_again(match, user)
        match.rematch = find(match.rematch.id)
        save_and_publish(match)
        return match.rematch


def decline(*, match_id: str, user: User) -> None:
    """Call off the table that waits for this player, since it can't fill without them. Safe to repeat."""
    with locked(match_id) as match:
        if match.seat_of(user.pk) is None:
            raise Refusal("forbidden", _("Only its players can decline a rematch."))
        if match.rematch_id is None:
            return
        with locked(match.rematch_id) as offered:
            if offered.seat_of(user.pk):  # accepted in another tab
                return
            if offered.status == Match.Status.OPEN:
                call_off(offered, Match.Cause.DECLINED)
                save_and_publish(offered)
            elif not offered.is_over:
                raise Refusal("full", _("The rematch has begun without you."))
        save_and_publish(match)


def _open_again(match: Match, host: User) -> Match:
    # Only two people may choose each other for a ranked match.
    ranked = match.ranked and [bool(seat.bot) for seat in match.seated] == [False, False]
    seated = {seat.number: seat.bot or host for seat in match.seated if seat.bot or seat.user == host}
    return seating.create_match(
        game=match.game,
        options=offer.checked_options(match.game, match.options, ranked=ranked),
        clock=Clock(match.turn_seconds, match.reserve_seconds),
        players=[seated.get(number) for number in range(len(match.chairs))],
        ranked=ranked,
        private=match.private,
        host=host,
    )
