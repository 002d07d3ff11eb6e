"""A user's matches, in the export and when the account is deleted."""

from collections.abc import Iterator

from django.dispatch import receiver

from accounts.models import User
from accounts.personal_data import deleting_account, exported
from games.matches.leaving import resign
from games.matches.models import Match, Seat
from games.matches.records import record_of
from games.ratings.models import Ladder
from games.rules.game import Json

# Named one by one, because a live match's seed and state give away hidden cards.
MATCH_FACTS = ("id", "game", "options", "ranked", "private", "status", "created_at", "finished_at")


@exported("matches")
def matches(user: User) -> Iterator[Json]:
    for seat in user.seats.select_related("match").order_by("match__created_at").iterator(200):
        match = seat.match
        yield {
            **{name: getattr(match, name) for name in MATCH_FACTS},
            "seat": seat.number,
            "left": seat.left,
            "place": seat.place,
            "score": seat.score,
            "record": record_of(match) if match.is_over else None,
        }


@receiver(deleting_account)
def resign_live_matches(user: User, **_: object) -> None:
    seats = user.seats.exclude(left=Seat.Left.RESIGNED)
    live = Match.objects.filter(status__in=Match.LIVE, pk__in=seats.values("match"))
    # Matches first and then ladders, each in order, so that this can't deadlock with others that end.
    locked = list(live.select_for_update().order_by("pk"))
    for name in sorted({match.rules.ladder(match.options) for match in locked if match.ranked}):
        Ladder.lock(name)
    for match in locked:
        if seats.filter(match=match).exists():
            resign(match_id=match.pk, user_id=user.pk)
