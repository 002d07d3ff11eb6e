"""Who may see a match. Every route and socket that shows one asks here.

Whoever has a match's link may watch it, and once it is over it is *revealed*: its seed, its cards and its
review are theirs too. A deal that others have yet to play is the exception. Until its `secret_until`, it is
only for its own player and for those who have finished the same deal.
"""

from django.utils.translation import gettext as _

from common.refusals import Refusal
from games.matches.models import Match, Seat


def may_watch(match: Match, user_id: int | None) -> bool:
    if not match.is_secret or match.seat_of(user_id):
        return True
    same_deal = Seat.objects.filter(match__seed=match.seed, match__finished_at__isnull=False)
    return user_id is not None and same_deal.filter(user=user_id).exists()


def is_revealed_to(match: Match, user_id: int | None) -> bool:
    """For what one user is shown. What they could pass on to anybody asks `Match.is_revealed`."""
    return match.is_over and may_watch(match, user_id)


def check_may_watch(match: Match, user_id: int | None) -> None:
    if not may_watch(match, user_id):
        raise Refusal("secret", _("This is today's deal. Finish it yourself to see how others played it."))


def check_revealed_to(match: Match, user_id: int | None) -> None:
    check_may_watch(match, user_id)
    if not match.is_over:
        raise Refusal("not_over", _("The cards are secret until the match is over."))
