"""Works a ladder out again from its stored results, for the audit to compare and the rebuild to store."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from games.ratings.models import Ladder, Rating, RatingChange, Result
from games.ratings.policy import (
    MEETINGS_REMEMBERED,
    Account,
    RatingState,
    account_of,
    annul,
    judge,
    opponents,
)
from games.ratings.update_ratings import Columns, change_columns, sides_of

BATCH = 100

#: A stored change, and what its columns should hold.
Replayed = tuple[RatingChange, Columns]


def ladder_names() -> list[str]:
    rated = {
        name for rows in (Result, Rating) for name in rows.objects.values_list("ladder", flat=True).distinct()
    }
    return sorted(rated.union(Ladder.objects.values_list("name", flat=True)))


class LadderReplay:
    def __init__(self, ladder: str) -> None:
        self.ladder = ladder
        self.standings: dict[int, RatingState] = {}
        #: The keys of results that lack a second side. They count for nothing.
        self.damaged: list[str] = []
        self.at_the_end = False
        self._last_id = 0
        self._meetings: defaultdict[tuple[Account, Account], list[datetime]] = defaultdict(list)

    def advance(self) -> list[Replayed]:
        """Replay the next batch of results. On a running site there may be more, even after the end."""
        waiting = Result.objects.filter(ladder=self.ladder, pk__gt=self._last_id).order_by("pk")
        results = list(waiting.prefetch_related("changes")[:BATCH])
        self.at_the_end = len(results) < BATCH
        return [replayed for result in results for replayed in self._replay(result)]

    def _replay(self, result: Result) -> Iterator[Replayed]:
        self._last_id = result.pk
        changes = {change.seat: change for change in result.changes.all()}
        sides = sides_of(changes.values())
        before = {
            seat: RatingState(c.before) if c.user_id is None else self.standings.get(c.user_id, RatingState())
            for seat, c in changes.items()
        }
        if len(sides) < 2:
            self.damaged.append(result.key)
        counts = len(sides) > 1 and not result.void

        def meetings(user: Account, rival: Account) -> int:
            times = self._meetings[user, rival]
            return len(times) - bisect_right(times, result.created_at - MEETINGS_REMEMBERED)

        verdicts = judge(sides, before, meetings, hasty=result.hasty) if counts else annul(before)
        for side in sides:
            for player in side.players:
                if counts and player.user_id is not None:
                    self.standings[player.user_id] = verdicts[player.seat].after
                    for rival in set(map(account_of, opponents(side, sides))):
                        insort(self._meetings[player.user_id, rival], result.created_at)
                yield changes[player.seat], change_columns(player, verdicts[player.seat])
