"""Whether someone may sit at one more table of their own choosing. A tournament's tables never ask."""

from collections.abc import Sequence

from django.conf import settings
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import User
from games.matches.models import Match, Seat
from games.matches.refusals import Refusal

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
    choosing_ranked.send(Match, user=user)
    for other in beside:  # who may have opened this table before leaving another
        try:
            choosing_ranked.send(Match, user=other)
        except Refusal:
            raise Refusal("busy", _("%(name)s can't start a match right now.") % {"name": other}) from None
