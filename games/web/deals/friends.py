"""A finished match's deal, sent to friends who play the sender's seat against bots and then compare."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import one_at_a_time
from accounts.moderation.blocks import kept_apart
from accounts.notifications.inbox import notify
from common.refusals import Refusal
from games.bots.levels import levels_of, usual_level
from games.matches.models import Match, Pace, Seat
from games.matches.setup.entitlement import check_may_sit
from games.matches.setup.shared_deals import deal_shared
from games.rules.result import Reason
from games.web.deals.models import Score, SentDeal, SentTry

MAX_SHOWN = 50
#: Who takes the seats that other people had, in a game that has this level.
STAND_IN = "strong"


class Showing(NamedTuple):
    """How one person did with the deal."""

    seat: Seat
    #: Their side's score and the best of the others'. None if their match was called off.
    score: Score | None
    is_original: bool
    is_viewers: bool
    #: Whether the viewer may have the link to its match.
    is_linked: bool


def send(match: Match, user: User) -> SentDeal:
    """Safe to repeat: a seat has one link."""
    seat = match.seat_of(user.pk)
    if seat is None:
        raise Refusal("forbidden", _("Only its players can send a match's deal."))
    if match.status != Match.Status.FINISHED:
        raise Refusal("not_over", _("Only the deal of a finished match can be sent."))
    if not match.is_revealed:
        raise Refusal("secret", _("Others have yet to play this deal. You can send it tomorrow."))
    with one_at_a_time(user):
        return SentDeal.objects.get_or_create(seat=seat)[0]


def own_match(deal: SentDeal, user_id: int | None) -> Match | None:
    """The one in which this user has these cards, which for the original's players is the original."""
    if user_id is None:
        return None
    if deal.seat.match.seat_of(user_id):
        return deal.seat.match
    played = deal.tries.filter(user=user_id).select_related("match").first()
    return played.match if played else None


def check_may_play(deal: SentDeal, user_id: int | None) -> None:
    if user_id and deal.seat.user_id in kept_apart(user_id):
        raise Refusal("blocked", _("You can't play this deal: you and its sender are kept apart by a block."))


def play(deal: SentDeal, user: User) -> Match:
    """Each user has one try, and asking again leads back to it."""
    original = deal.seat.match
    with one_at_a_time(user):
        if match := own_match(deal, user.pk):
            return match
        check_may_play(deal, user.pk)
        check_may_sit(user, ranked=False, pace=Pace.NONE)
        match = deal_shared(
            game=original.game,
            options=original.rules.options(original.options),
            shuffle=original.shuffle,
            players=[user if seat == deal.seat else _bot_for(seat, original) for seat in original.seated],
            hand_limit=hand_limit(original),
        )
        deal.tries.create(user=user, match=match)
    return match


def _bot_for(seat: Seat, match: Match) -> str:
    levels = levels_of(match.game)
    return next(level for level in (seat.bot, STAND_IN, usual_level(match.game)) if level in levels)


def hand_limit(original: Match) -> int | None:
    """If it stopped short of its target, friends play as many hands as it finished, or else one."""
    assert original.result
    if original.result["reason"] == Reason.TARGET:
        return None
    return max(original.position.hand_number - 1, 1) if original.position else 1


def showings(deal: SentDeal, viewer_id: int) -> Iterator[Showing]:
    """For a viewer whose own match is over: the sender's, their own, and the latest of the others."""
    original, apart = deal.seat.match, kept_apart(viewer_id)
    is_open_to_them = not original.private or original.seat_of(viewer_id) is not None
    is_sender = deal.seat.user_id == viewer_id
    yield Showing(deal.seat, _score(deal.seat), True, is_sender, is_open_to_them)

    seats = Seat.objects.filter(match__in=deal.tries.values("match"), user__isnull=False)
    seats = seats.filter(match__finished_at__isnull=False).select_related("match", "user")
    others = seats.exclude(user__in=[viewer_id, *apart]).order_by("-match__finished_at")
    for seat in [*seats.filter(user=viewer_id), *others[:MAX_SHOWN]]:
        is_viewers = seat.user_id == viewer_id
        yield Showing(seat, _score(seat), False, is_viewers, is_viewers or is_sender)


def _score(seat: Seat) -> Score | None:
    match = seat.match
    if match.status != Match.Status.FINISHED or match.result is None:
        return None
    others = list(match.result["scores"])
    own = others.pop(match.side_of(seat.number))
    return Score(own, max(others))


def tell_the_sender(match: Match) -> None:
    """If this match, which has just ended, was a friend's try."""
    played = SentTry.objects.filter(match=match).select_related("deal__seat").first()
    if played and played.deal.seat.user_id and match.status == Match.Status.FINISHED:
        notify(
            [played.deal.seat.user_id],
            "deal_played",
            about=f"deal:{played.deal_id}",
            url=played.deal.get_absolute_url(),
            facts={"game": match.game},
            sender_id=played.user_id,
        )
