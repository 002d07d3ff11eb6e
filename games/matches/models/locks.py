"""Locking several matches at once.

To rule out deadlocks, every transaction takes its locks in one order: users, tournaments, matches, ladders,
and last the queue's lock. Several of one kind go by primary key.
"""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts.models import User
from games.matches.models.match import Match
from games.matches.models.seat import Seat
from games.ratings.models import Ladder


def matches_to_resign(user: User) -> QuerySet[Match]:
    seats = user.seats.exclude(left=Seat.Left.RESIGNED)
    return Match.objects.filter(status__in=Match.UNFINISHED, pk__in=seats.values("match"))


def lock_matches(matches: QuerySet[Match]) -> list[str]:
    """The ids of these matches, which stay locked until the transaction ends."""
    return list(matches.select_for_update(of=["self"]).order_by("pk").values_list("pk", flat=True))


def lock_ladders(match_ids: Iterable[str]) -> None:
    """Lock the ladders on which these locked matches would be rated."""
    ranked = Match.objects.filter(pk__in=match_ids, ranked=True).only("game", "options")
    for name in sorted({match.rules.ladder(match.options) for match in ranked}):
        Ladder.lock(name)
