"""Whether someone may sit at one more table of their own choosing. A tournament's tables never ask."""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from games.matches.models import Match, Pace, Seat
from games.matches.output.turns import held_seats

#: Open tables and challenges that wait for an answer are among them.
MAX_SLOW_MATCHES = 50

#: Sent with `user` before they take a live ranked seat. A receiver raises a Refusal to stop them.
choosing_ranked = Signal()


def check_may_sit(user: User, *, ranked: bool, pace: str = Pace.LIVE, beside: Sequence[User] = ()) -> None:
    """The count holds only while the caller has the user's lock, which comes before a match's.

    Each pace is counted apart, and only live ranked matches exclude one another.
    """
    _check_room(user, pace)
    if not ranked or pace != Pace.LIVE:
        return
    check_may_play_ranked(user)
    for other in beside:  # who may have opened this table before leaving another
        try:
            check_may_play_ranked(other)
        except Refusal:
            raise Refusal("busy", _("%(name)s can't start a match right now.") % {"name": other}) from None


def _check_room(user: User, pace: str) -> None:
    if pace == Pace.SLOW:
        limit = MAX_SLOW_MATCHES
        message = _("You are in too many slow matches: the limit is %(limit)s at once. Finish one first.")
    else:
        limit = settings.TABLES_PER_USER
        message = _("You are at too many tables: the limit is %(limit)s at once. Finish or leave one first.")
    if held_seats(user=user).filter(match__is_fixture=False, match__pace=pace).count() >= limit:
        raise Refusal("too_many_tables", message % {"limit": limit})


def check_may_play_ranked(user: User) -> None:
    """The one rule for the queue, and for live tables, challenges and rematches."""
    check_not_playing_ranked(user)
    choosing_ranked.send(Match, user=user)


def check_not_playing_ranked(user: User) -> None:
    if seat := ranked_seats().filter(user=user).first():
        if seat.left == Seat.Left.RESIGNED:
            raise Refusal("playing", _("The ranked match that you left is still going on. Wait for its end."))
        raise Refusal("playing", _("You are in a ranked match. Finish it before you start another."))


def ranked_seats() -> QuerySet[Seat]:
    """The seats of live ranked matches that are under way. An open table doesn't count: it gives way."""
    return Seat.objects.filter(
        match__ranked=True,
        match__pace=Pace.LIVE,
        match__status__in=[Match.Status.STARTING, Match.Status.PLAYING],
    )
