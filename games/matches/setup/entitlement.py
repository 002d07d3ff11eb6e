"""Whether someone may sit at one more table of their own choosing. A tournament's tables never ask."""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from games.matches.models import Match, Seat

#: Sent with `user` before they take a ranked seat. A receiver raises a Refusal to stop them.
choosing_ranked = Signal()


def check_may_sit(user: User, *, ranked: bool, beside: Sequence[User] = ()) -> None:
    """The count holds only while the caller has the user's lock, which comes before a match's."""
    seats = user.seats.filter(ended_at=None, match__status__in=Match.LIVE, match__is_fixture=False)
    if seats.exclude(left=Seat.Left.RESIGNED).count() >= settings.TABLES_PER_USER:
        message = _("You are at too many tables: the limit is %(limit)s at once. Finish or leave one first.")
        raise Refusal("too_many_tables", message % {"limit": settings.TABLES_PER_USER})
    if not ranked:
        return
    check_may_play_ranked(user)
    for other in beside:  # who may have opened this table before leaving another
        try:
            check_may_play_ranked(other)
        except Refusal:
            raise Refusal("busy", _("%(name)s can't start a match right now.") % {"name": other}) from None


def check_may_play_ranked(user: User) -> None:
    """The one rule for the queue, tables, challenges and rematches."""
    check_not_playing_ranked(user)
    choosing_ranked.send(Match, user=user)


def check_not_playing_ranked(user: User) -> None:
    if seat := ranked_seats().filter(user=user).first():
        if seat.left == Seat.Left.RESIGNED:
            raise Refusal("playing", _("The ranked match that you left is still going on. Wait for its end."))
        raise Refusal("playing", _("You are in a ranked match. Finish it before you start another."))


def ranked_seats() -> QuerySet[Seat]:
    """The seats of ranked matches that are under way. An open table doesn't count: it gives way."""
    return Seat.objects.filter(
        match__ranked=True, match__status__in=[Match.Status.STARTING, Match.Status.PLAYING]
    )
