"""The same table again, once a match is over."""

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import one_at_a_time
from accounts.moderation.blocks import kept_apart
from common.refusals import Refusal
from games.matches.models import Match
from games.matches.play.changes import find, locked, save_and_publish, unless_deleted
from games.matches.play.finish import call_off
from games.matches.setup import offer, seating
from games.matches.setup.entitlement import check_may_sit

#: Sent with `match` and the table that has just been opened to play it `again`.
rematch_offered = Signal()


def rematch(*, match_id: str, user: User, level: str = "") -> Match:
    """The first to ask opens the table, and the others take their seats at it. Safe to repeat.

    Whoever played alone against bots may ask for them at another `level`.
    """
    with one_at_a_time(user), locked(match_id) as match:
        check_rematch(match, user)
        if again := match.rematch_on_offer:
            seating.join(match_id=again.id, user=user)
        else:
            again = _open_again(match, user, level if match.is_against_bots else "")
            rematch_offered.send(Match, match=match, again=again)
        match.rematch = find(again.id)
        save_and_publish(match)
        return match.rematch


def check_rematch(match: Match, user: User) -> None:
    """Refuses a rematch that this user could not have, or that the others could not accept."""
    if match.seat_of(user.pk) is None:
        raise Refusal("forbidden", _("Only its players can ask for a rematch."))
    if match.is_fixture:
        raise Refusal("forbidden", _("A tournament's match has no rematch."))
    if match.shared_deal:
        raise Refusal("forbidden", _("This deal is played only once."))
    if not match.is_over:
        raise Refusal("not_over", _("A rematch has to wait until this match is over."))
    if again := match.rematch_on_offer:
        if not again.seat_of(user.pk):
            seating.check_may_join(again, user)
        return
    people = User.objects.filter(seats__match=match)
    ids = {person.pk for person in people}
    if not all(match.chairs) or any(not each.is_active or kept_apart(each.pk) & ids for each in people):
        raise Refusal("blocked", _("There can't be a rematch with these players."))
    ranked = stays_ranked(match)
    try:
        offer.checked_options(match.game, match.options, ranked=ranked, pace=match.pace)
        if not match.is_live:
            offer.checked_clock(match.clock)
    except Refusal:
        raise Refusal(
            "bad_options", _("There is no rematch: this kind of match is no longer on offer.")
        ) from None
    check_may_sit(user, ranked=ranked, pace=match.pace, beside=[each for each in people if each != user])


def stays_ranked(match: Match) -> bool:
    """Only two people may choose each other for a ranked match."""
    return match.ranked and [bool(seat.bot) for seat in match.seated] == [False, False]


def decline(*, match_id: str, user: User) -> None:
    """Call off the table that waits for this player, since it can't fill without them. Safe to repeat."""
    with locked(match_id) as match:
        if match.seat_of(user.pk) is None:
            raise Refusal("forbidden", _("Only its players can decline a rematch."))
        if match.rematch_id is None:
            return
        with locked(match.rematch_id) as offered:
            if offered.status == Match.Status.OPEN and not offered.seat_of(user.pk):  # as from another tab
                call_off(offered, Match.Cause.DECLINED)
                save_and_publish(offered)
        save_and_publish(match)


def withdraw_offers(*user_ids: int) -> None:
    """Call off the open rematches that need all of these users, once the caller's locks are gone."""
    offers = Match.objects.filter(status=Match.Status.OPEN)
    for user_id in user_ids:
        offers = offers.filter(rematch_of__seats__user=user_id)

    def withdraw() -> None:
        for match_id in offers.values_list("pk", flat=True):
            with unless_deleted(), locked(match_id) as offered:
                if offered.status == Match.Status.OPEN:
                    call_off(offered, Match.Cause.DECLINED)
                    save_and_publish(offered)

    transaction.on_commit(withdraw, robust=True)


def _open_again(match: Match, host: User, level: str) -> Match:
    if level:
        offer.check_bots(match.game, [level], free_seats=1)
    seated: dict[int, seating.Player] = {seat.number: level or seat.bot for seat in match.seated if seat.bot}
    seated |= {seat.number: host for seat in match.seated if seat.user == host}
    again = seating.create_match(
        game=match.game,
        options=offer.checked_options(match.game, match.options, ranked=stays_ranked(match), pace=match.pace),
        clock=match.clock,
        players=[seated.get(number) for number in range(len(match.chairs))],
        ranked=stays_ranked(match),
        private=match.private,
        host=host,
    )
    again.seats.filter(user=host).update(came_by=match.seats.get(user=host).came_by)
    return again
