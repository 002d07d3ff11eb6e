"""A user's matches, in the export and when the account is deleted."""

from collections.abc import Iterator

from django.dispatch import receiver

from accounts.models import User
from accounts.personal_data import deleting_account, exported
from common.types import Json
from games.matches.leaving import resign
from games.matches.locks import lock_ladders, lock_matches, matches_to_resign
from games.matches.records import record_of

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
    match_ids = lock_matches(matches_to_resign(user))
    lock_ladders(match_ids)
    # Read again, since they may have resigned from one while we waited for its lock.
    for match_id in matches_to_resign(user).filter(pk__in=match_ids).values_list("pk", flat=True):
        resign(match_id=match_id, user_id=user.pk)
